package dev.gearloop.host.internal.session;

import dev.gearloop.api.DeliveredItem;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.Provenances;
import dev.gearloop.host.internal.registry.PluginRegistry;
import dev.gearloop.host.spi.SharedSessions;
import dev.gearloop.host.spi.SharedState;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
    private final Optional<SharedSessions> shared;
    private final Optional<SharedContext> sharedContext;
    private final PluginRegistry registry;
    private final HookDispatcher hooks;
    private final HostEnvironment environment;

    public SessionRecords(PluginRegistry registry, HookDispatcher hooks, HostEnvironment environment) {
        this.registry = registry;
        this.hooks = hooks;
        this.environment = environment;
        files = new SessionFiles(environment.home().resolve("data/host/sessions"));
        shared = environment.shared().map(SharedState::sessions);
        sharedContext = shared.map(sessions -> new SharedContext(sessions, environment.log("host")));
    }

    @Override
    public Provenance applyRules(Provenance provenance) {
        return provenance.restrictedTo(registry.areRulesKnown() ? hooks.retention(provenance) : Retention.NONE);
    }

    @Override
    public List<Provenance> recorded(String sessionId) throws IOException {
        List<Provenance> places = new ArrayList<>(files.read(sessionId).places());
        if (shared.isPresent()) {
            shared.get().places(sessionId).stream()
                    .filter(place -> !places.contains(place))
                    .forEach(places::add);
        }
        return places;
    }

    @Override
    public void eraseDelivered(String pluginId, Predicate<DeliveredItem> items) throws IOException {
        List.copyOf(openRecords).forEach(open -> open.blank(pluginId, items));
        if (sharedContext.isPresent()) {
            sharedContext.get().blank(pluginId, items);
        }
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
            Set<String> ids = new HashSet<>(shared.isPresent() ? shared.get().idsIn(workspaceKey) : Set.of());
            sessions.forEach(session -> ids.add(session.id()));
            List<String> outOfReach = new ArrayList<>(hooks.erase(workspaceKey, ids));
            // Last, so that a second attempt still knows the sessions.
            for (SessionFiles.Saved session : sessions) {
                files.delete(session);
            }
            if (shared.isPresent()) {
                shared.get().erase(workspaceKey);
                outOfReach.add(
                        "What only another replica has, such as a local workspace or a plugin's files. Erase there too");
            }
            seen.clear();
            return List.copyOf(outOfReach);
        } catch (IOException e) {
            throw new HostException("The erasure is not complete: " + Failures.explain(e), e);
        }
    }

    /** Does the record's idle work, and returns why that failed, if it did. */
    public Optional<String> tidy() {
        try {
            if (shared.isPresent()) {
                shared.get().dropOldContexts();
            }
            return Optional.empty();
        } catch (IOException e) {
            String line = "Old sessions are not tidied: " + Failures.explain(e);
            environment.problems().accept(line);
            return Optional.of(line);
        }
    }

    /** Runs work that may change what a session was given, and lets the other replicas know if the rules allow that. */
    <T> T changingContext(OpenSession session, Supplier<T> work) {
        return sharedContext.isPresent() && session.retention() == Retention.SYNCED
                ? sharedContext.get().around(session, work)
                : work.get();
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
            boolean isShared = shared.isPresent() && provenance.retention() == Retention.SYNCED;
            // Only the file leads to a context record on this disk.
            if (!isShared || contextRecord.isPresent()) {
                files.add(sessionId, provenance, contextRecord);
            }
            if (isShared) {
                shared.get().addPlace(sessionId, provenance);
            }
        } catch (IOException e) {
            environment.log("host").log(
                    System.Logger.Level.WARNING, "Cannot record the session " + sessionId + ": " + Failures.explain(e));
            if (shared.isPresent()) {
                // An outage passes, so the session's next act tries again.
                return;
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        seen.add(now);
    }
}
