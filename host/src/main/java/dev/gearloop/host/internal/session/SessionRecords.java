package dev.gearloop.host.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.host.PathLocks;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.Provenances;
import dev.gearloop.host.internal.registry.PluginRegistry;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Failures;
import dev.gearloop.support.Json;
import dev.gearloop.support.VersionedJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.core.JacksonException;

/** The one owner of who may keep what. It asks the plugins' rules, and records each session when it first acts. */
public final class SessionRecords implements Provenances {
    private static final int MAX_REMEMBERED = 10_000;

    record Saved(List<Provenance> places) {}

    private record Seen(String sessionId, Provenance described, long revision) {}

    // Spares all but a session's first act the rules and the file.
    private final Set<Seen> seen = ConcurrentHashMap.newKeySet();

    private final PluginRegistry registry;
    private final HookDispatcher hooks;
    private final HostEnvironment environment;

    public SessionRecords(PluginRegistry registry, HookDispatcher hooks, HostEnvironment environment) {
        this.registry = registry;
        this.hooks = hooks;
        this.environment = environment;
    }

    @Override
    public Provenance applyRules(Provenance provenance) {
        return provenance.restrictedTo(registry.areRulesKnown() ? hooks.retention(provenance) : Retention.NONE);
    }

    @Override
    public List<Provenance> recorded(String sessionId) throws IOException {
        Path file = file(sessionId);
        if (!Files.exists(file)) {
            return List.of();
        }
        try {
            return VersionedJson.read(file, Saved.class).places();
        } catch (JacksonException e) {
            throw new IOException(file + " is damaged; delete it: " + Json.explain(e), e);
        }
    }

    /** Records a session as its harness describes it. If that fails, the session stays unknown, and so private. */
    void record(String sessionId, Provenance described) {
        if (seen.size() > MAX_REMEMBERED) {
            seen.clear();
        }
        Seen now = new Seen(sessionId, described, registry.revision());
        // While the rules are not known, every answer is NONE, and would stick to the session after they are.
        if (seen.contains(now) || !registry.areRulesKnown()) {
            return;
        }
        Provenance provenance = applyRules(described);
        if (Thread.currentThread().isInterrupted()) {
            return;
        }
        try {
            if (!recorded(sessionId).contains(provenance)) {
                add(sessionId, provenance);
            }
        } catch (IOException e) {
            environment.log("host").log(
                    System.Logger.Level.WARNING, "Cannot record the session " + sessionId + ": " + Failures.explain(e));
        }
        seen.add(now);
    }

    private void add(String sessionId, Provenance provenance) throws IOException {
        try (PathLock ignored = PathLocks.acquire(folder())) {
            Set<Provenance> places = new LinkedHashSet<>(recorded(sessionId));
            places.add(provenance);
            DurableFiles.replaceUnderLock(file(sessionId), VersionedJson.encode(new Saved(List.copyOf(places))));
        }
    }

    private Path file(String sessionId) {
        return folder().resolve(UUID.nameUUIDFromBytes(sessionId.getBytes(UTF_8)) + ".json");
    }

    private Path folder() {
        return environment.home().resolve("data/host/sessions");
    }
}
