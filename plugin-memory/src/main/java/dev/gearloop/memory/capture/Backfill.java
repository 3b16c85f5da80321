package dev.gearloop.memory.capture;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.IdleTick;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.SessionService;
import dev.gearloop.api.Turn;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.JsonStateFile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Captures, once, the turns from before this plugin was first there. Later ones were captured live, or left out on purpose. */
public final class Backfill {

    private final PluginContext context;
    private final Workspaces workspaces;
    private final Capture capture;

    public Backfill(PluginContext context, Workspaces workspaces, Capture capture) {
        this.context = context;
        this.workspaces = workspaces;
        this.capture = capture;
    }

    record State(@Nullable Instant since, boolean done) {}

    /** Records that the plugin is there from now on, unless it was before, and returns since when it is. */
    public Instant markStart() throws IOException {
        Instant since = stateFile().read().since();
        if (since != null) {
            return since;
        }
        State started = new State(context.clock().instant(), /* done= */ false);
        return requireNonNull(stateFile()
                .update(state -> state.since() != null ? state : started)
                .since());
    }

    public boolean isDue() throws IOException {
        return context.service(SessionService.class).isPresent()
                && !stateFile().read().done();
    }

    public Map<String, Integer> run(IdleTick tick) throws IOException {
        Instant since = markStart();
        SessionService sessions = context.service(SessionService.class).orElseThrow();
        int turns = 0;
        for (String id : sessions.list()) {
            Optional<SessionService.Saved> saved = sessions.read(id);
            if (tick.isCancelled()) {
                throw new InterruptedIOException("Stopped; the next tick goes on");
            }
            if (saved.isPresent()) {
                turns += captureBefore(since, id, saved.get());
            }
        }
        stateFile().update(state -> new State(since, /* done= */ true));
        return Map.of("turns", turns);
    }

    private int captureBefore(Instant since, String sessionId, SessionService.Saved session) throws IOException {
        Optional<Provenance> provenance = provenance(sessionId, session);
        if (provenance.isEmpty()) {
            return 0;
        }
        Access access = workspaces.ofEarlier(provenance.get());
        if (access.off() && !access.isOffByRule()) {
            throw new IOException(access.offBecause().orElseThrow());
        }
        int captured = 0;
        for (Turn turn : session.turns()) {
            boolean earlier =
                    turn.messages().stream().allMatch(message -> message.at().isBefore(since));
            if (earlier && capture.turn(access, sessionId, turn)) {
                captured++;
            }
        }
        return captured;
    }

    /** Returns whose a session was. One of which nobody knows could be a customer's, and is left out. */
    private Optional<Provenance> provenance(String sessionId, SessionService.Saved session) throws IOException {
        Comparator<Provenance> byStrictness =
                Comparator.comparing(Provenance::isConfined).thenComparing(Provenance::retention);
        Optional<Provenance> confined = session.workspaceKey()
                .filter(key -> session.isConfined())
                .map(Provenance.of(session.workingDirectory())::confinedTo);
        Optional<Provenance> known = session.provenance().or(() -> confined);
        if (known.isEmpty()) {
            known = context.provenanceOf(sessionId).stream().max(byStrictness);
        }
        return known.map(provenance -> session.isSubagent() ? provenance.asSubagent() : provenance);
    }

    private JsonStateFile<State> stateFile() {
        return StateFiles.of(context, "backfill", State.class, new State(/* since= */ null, /* done= */ false));
    }
}
