package dev.gearloop.host.internal.plugin;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.Session;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One plugin instance's background work, counted so that its replacement can wait. */
final class PluginWork implements BackgroundWork {
    private final BackgroundWork harness;
    private final Doorway doorway;
    private final Consumer<String> problems;
    private final Set<Held> open = ConcurrentHashMap.newKeySet();

    PluginWork(Facilities facilities, Doorway doorway) {
        BackgroundWork none = (session, label, cancel) -> Optional.empty();
        this.harness = (BackgroundWork) facilities.services().getOrDefault(BackgroundWork.class, none);
        this.doorway = doorway;
        this.problems = facilities.problems();
    }

    @Override
    public Optional<BackgroundWork.Piece> start(Session session, String label, Runnable cancel) {
        AtomicReference<Held> held = new AtomicReference<>();
        return harness.start(session, label, () -> cancel(held.get(), cancel)).map(piece -> {
            Held counted = new Held(piece);
            open.add(counted);
            held.set(counted);
            return counted;
        });
    }

    boolean isBusy() {
        return !open.isEmpty();
    }

    /** Ends what a closed plugin left open, so that no turn waits for ever. */
    void abandon() {
        open.forEach(held -> held.end("The plugin that ran this work was closed before the work ended."));
    }

    private void cancel(@Nullable Held held, Runnable cancel) {
        try {
            doorway.enter("cancelling background work", Doorway.START_LIMIT, cancelled -> {
                cancel.run();
                return true;
            });
        } catch (PluginFault fault) {
            problems.accept(fault.line());
        }
        if (held != null) {
            held.withdraw();
        }
    }

    private final class Held implements BackgroundWork.Piece {
        private final BackgroundWork.Piece piece;

        Held(BackgroundWork.Piece piece) {
            this.piece = piece;
        }

        @Override
        public void end(String report) {
            if (open.remove(this)) {
                piece.end(report);
            }
        }

        @Override
        public void withdraw() {
            if (open.remove(this)) {
                piece.withdraw();
            }
        }
    }
}
