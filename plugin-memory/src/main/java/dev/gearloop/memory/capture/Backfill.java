package dev.gearloop.memory.capture;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.IdleTick;
import dev.gearloop.api.SessionService;
import dev.gearloop.api.Turn;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.JsonStateFile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Captures, once, the turns from before this plugin was first there. Later ones were captured live, or left out on purpose. */
public record Backfill(Memory memory) {
    record State(@Nullable Instant since, boolean done) {}

    /** Notes that the plugin is there from now on. */
    public Instant since() throws IOException {
        Instant since = stateFile().read().since();
        return since != null
                ? since
                : requireNonNull(stateFile()
                        .update(state -> state.since() != null ? state : new State(memory.now(), false))
                        .since());
    }

    public boolean isDue() throws IOException {
        return memory.settings().capture()
                && memory.context().service(SessionService.class).isPresent()
                && !stateFile().read().done();
    }

    public Map<String, Integer> run(IdleTick tick) throws IOException {
        Instant since = since();
        SessionService sessions = memory.context().service(SessionService.class).orElseThrow();
        int turns = 0;
        for (String id : sessions.list()) {
            Optional<SessionService.Saved> saved = sessions.read(id);
            if (tick.isCancelled()) {
                throw new InterruptedIOException("Stopped; the next tick goes on");
            }
            if (saved.isPresent()) {
                Access access = memory.workspaces()
                        .of(
                                saved.get().workingDirectory(),
                                saved.get().workspaceKey(),
                                saved.get().isConfined(),
                                saved.get().isSubagent());
                for (Turn turn : saved.get().turns()) {
                    turns += turn.messages().stream()
                                            .allMatch(message -> message.at().isBefore(since))
                                    && new Capture(memory).turn(access, id, turn)
                            ? 1
                            : 0;
                }
            }
        }
        stateFile().update(state -> new State(since, true));
        return Map.of("turns", turns);
    }

    private JsonStateFile<State> stateFile() {
        return new JsonStateFile<>(memory.context(), "backfill", State.class, new State(null, false));
    }
}
