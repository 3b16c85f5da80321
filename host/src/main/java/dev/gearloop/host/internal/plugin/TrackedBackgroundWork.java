package dev.gearloop.host.internal.plugin;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.Session;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.invocation.PluginInvoker;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One plugin instance's background work, counted so that its replacement can wait. */
final class TrackedBackgroundWork implements BackgroundWork {
    private final BackgroundWork harness;
    private final PluginInvoker invoker;
    private final Consumer<String> problems;
    private final UnaryOperator<String> mask;
    private final Set<TrackedPiece> open = ConcurrentHashMap.newKeySet();

    TrackedBackgroundWork(String pluginId, HostEnvironment environment, PluginInvoker invoker) {
        mask = text -> environment.secrets().mask(pluginId, text);
        BackgroundWork none = (session, label, cancel) -> Optional.empty();
        this.harness = (BackgroundWork) environment.services().getOrDefault(BackgroundWork.class, none);
        this.invoker = invoker;
        this.problems = environment.problems();
    }

    @Override
    public Optional<BackgroundWork.Piece> start(Session session, String label, Runnable cancel) {
        AtomicReference<TrackedPiece> tracked = new AtomicReference<>();
        return harness.start(session, mask.apply(label), () -> cancel(tracked.get(), cancel))
                .map(piece -> {
                    TrackedPiece counted = new TrackedPiece(piece);
                    open.add(counted);
                    tracked.set(counted);
                    return counted;
                });
    }

    boolean isBusy() {
        return !open.isEmpty();
    }

    /** Ends what a closed plugin left open, so that no turn waits for ever. */
    void abandon() {
        open.forEach(tracked -> tracked.end("The plugin that ran this work was closed before the work ended."));
    }

    private void cancel(@Nullable TrackedPiece tracked, Runnable cancel) {
        try {
            invoker.invoke("cancelling background work", PluginInvoker.START_LIMIT, cancelled -> {
                cancel.run();
                return true;
            });
        } catch (PluginFault fault) {
            problems.accept(fault.line());
        }
        if (tracked != null) {
            tracked.withdraw();
        }
    }

    private final class TrackedPiece implements BackgroundWork.Piece {
        private final BackgroundWork.Piece piece;

        TrackedPiece(BackgroundWork.Piece piece) {
            this.piece = piece;
        }

        @Override
        public void end(String report) {
            if (open.remove(this)) {
                piece.end(mask.apply(report));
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
