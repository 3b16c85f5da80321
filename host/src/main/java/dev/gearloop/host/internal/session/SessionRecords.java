package dev.gearloop.host.internal.session;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.api.DeliveredItem;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.Provenances;
import dev.gearloop.host.internal.registry.PluginRegistry;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The one owner of who may keep what. It asks the plugins' rules, and records each session when it first acts. */
public final class SessionRecords implements Provenances {
    private static final int MAX_REMEMBERED = 10_000;

    private record Seen(String sessionId, Provenance described, Optional<Path> contextRecord, long revision) {}

    // Spares all but a session's first act the rules and the file.
    private final Set<Seen> seen = ConcurrentHashMap.newKeySet();

    // A session that is still open would write its own copy back after an erasure.
    private final Set<ContextRecord> openRecords =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private final SessionFiles files;
    private final PluginRegistry registry;
    private final HookDispatcher hooks;
    private final HostEnvironment environment;

    public SessionRecords(PluginRegistry registry, HookDispatcher hooks, HostEnvironment environment) {
        this.registry = registry;
        this.hooks = hooks;
        this.environment = environment;
        files = new SessionFiles(environment.home().resolve("data/host/sessions"));
    }

    @Override
    public Provenance applyRules(Provenance provenance) {
        return provenance.restrictedTo(registry.areRulesKnown() ? hooks.retention(provenance) : Retention.NONE);
    }

    @Override
    public List<Provenance> recorded(String sessionId) throws IOException {
        return files.read(sessionId).places();
    }

    @Override
    public void eraseDelivered(String pluginId, Predicate<DeliveredItem> items) throws IOException {
        List.copyOf(openRecords).forEach(open -> open.blank(pluginId, items));
        for (SessionFiles.Saved session : files.all()) {
            for (Path file : session.contextRecords()) {
                ContextRecord saved = new ContextRecord(file, environment.problems());
                if (saved.blank(pluginId, items)) {
                    saved.write();
                }
            }
        }
    }

    /** See {@link Host#erase}. */
    public List<String> erase(String workspaceKey) {
        try {
            List<SessionFiles.Saved> sessions = files.all().stream()
                    .filter(session -> session.places().stream()
                            .anyMatch(place -> place.workspaceKey().equals(Optional.of(workspaceKey))))
                    .toList();
            List<String> outOfReach = hooks.erase(
                    workspaceKey, sessions.stream().map(SessionFiles.Saved::id).collect(toSet()));
            // Last, so that a second attempt still knows the sessions.
            for (SessionFiles.Saved session : sessions) {
                files.delete(session);
            }
            seen.clear();
            return outOfReach;
        } catch (IOException e) {
            throw new HostException("The erasure is not complete: " + Failures.explain(e), e);
        }
    }

    ContextRecord openContextRecord(@Nullable Path file) {
        ContextRecord record = new ContextRecord(file, environment.problems());
        openRecords.add(record);
        return record;
    }

    /** Records a session as its harness describes it. If that fails, the session stays unknown, and so private. */
    void record(String sessionId, Provenance described, Optional<Path> contextRecord) {
        if (seen.size() > MAX_REMEMBERED) {
            seen.clear();
        }
        Seen now = new Seen(sessionId, described, contextRecord, registry.revision());
        // While the rules are not known, every answer is NONE, and would stick to the session after they are.
        if (seen.contains(now) || !registry.areRulesKnown()) {
            return;
        }
        Provenance provenance = applyRules(described);
        // An interrupt that cancelled a call would keep the lock from being taken.
        boolean interrupted = Thread.interrupted();
        try {
            files.add(sessionId, provenance, contextRecord);
        } catch (IOException e) {
            environment.log("host").log(
                    System.Logger.Level.WARNING, "Cannot record the session " + sessionId + ": " + Failures.explain(e));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        seen.add(now);
    }
}
