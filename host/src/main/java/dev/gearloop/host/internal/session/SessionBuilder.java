package dev.gearloop.host.internal.session;

import dev.gearloop.host.HostSession;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Collects what a harness says about a session. */
public final class SessionBuilder implements HostSession.Builder {
    private final String id;
    private final HookDispatcher hooks;
    private final ToolPipeline pipeline;
    private final HostEnvironment environment;
    private Path workingDirectory = Path.of("");
    private boolean subagent;
    private boolean acceptsDeliveries;
    private @Nullable String workspaceKey;
    private boolean confined;
    private int stepBudget = 8_000;
    private @Nullable Path contextRecord;

    public SessionBuilder(String id, HookDispatcher hooks, ToolPipeline pipeline, HostEnvironment environment) {
        this.id = notBlank("A session id", id);
        this.hooks = hooks;
        this.pipeline = pipeline;
        this.environment = environment;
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
    public HostSession.Builder contextRecord(Path file) {
        contextRecord = file;
        return this;
    }

    @Override
    public HostSession open() {
        ContextRecord record = new ContextRecord(contextRecord, environment.problems());
        SessionView view = new SessionView(
                id,
                workingDirectory.toAbsolutePath().normalize(),
                subagent,
                acceptsDeliveries,
                Optional.ofNullable(workspaceKey),
                confined,
                record,
                "");
        return new OpenSession(view, stepBudget, hooks, pipeline, environment.clock());
    }

    private static String notBlank(String what, String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException(what + " must not be blank");
        }
        return text;
    }
}
