package dev.gearloop.host.internal.session;

import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.host.HostSession;
import dev.gearloop.support.SafeNames;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects what a harness says about a session. */
public final class SessionBuilder implements HostSession.Builder {
    private final String id;
    private final SessionParts parts;
    private Predicate<String> history = text -> true;
    private Path workingDirectory = Path.of("");
    private boolean subagent;
    private boolean acceptsDeliveries;
    private @Nullable String workspaceKey;
    private boolean confined;
    private Retention retention = Retention.SYNCED;
    private int stepBudget = 8_000;
    private @Nullable Path contextRecord;
    private @Nullable String harness;

    public SessionBuilder(String id, SessionParts parts) {
        this.id = notBlank("A session id", id);
        this.parts = parts;
    }

    @Override
    public HostSession.Builder workingDirectory(Path directory) {
        workingDirectory = directory;
        return this;
    }

    @Override
    public HostSession.Builder subagent() {
        subagent = true;
        return this;
    }

    @Override
    public HostSession.Builder acceptingDeliveries() {
        acceptsDeliveries = true;
        return this;
    }

    @Override
    public HostSession.Builder workspace(String key) {
        workspaceKey = notBlank("A workspace key", key);
        return this;
    }

    @Override
    public HostSession.Builder confinedTo(String key) {
        confined = true;
        return workspace(key);
    }

    @Override
    public HostSession.Builder stepBudget(int characters) {
        stepBudget = characters;
        return this;
    }

    @Override
    public HostSession.Builder restrictedTo(Retention limit) {
        retention = retention.stricter(limit);
        return this;
    }

    @Override
    public HostSession.Builder contextRecord(Path file) {
        contextRecord = file;
        return this;
    }

    @Override
    public HostSession.Builder history(Predicate<String> stillHolds) {
        history = stillHolds;
        return this;
    }

    @Override
    public HostSession.Builder harness(String name) {
        if (!SafeNames.isValid(name)) {
            throw new IllegalArgumentException(
                    "A harness's name must be lower-case letters, digits and dashes, not '" + name + "'");
        }
        harness = name;
        return this;
    }

    @Override
    public HostSession open() {
        return new OpenSession(
                id,
                described(),
                Optional.ofNullable(harness),
                acceptsDeliveries,
                parts.records().openContextRecord(contextRecord),
                stepBudget,
                history,
                parts);
    }

    private Provenance described() {
        Provenance provenance = Provenance.of(workingDirectory).restrictedTo(retention);
        if (workspaceKey != null) {
            provenance = confined ? provenance.confinedTo(workspaceKey) : provenance.inWorkspace(workspaceKey);
        }
        return subagent ? provenance.asSubagent() : provenance;
    }

    private static String notBlank(String what, String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException(what + " must not be blank");
        }
        return text;
    }
}
