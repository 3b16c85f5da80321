package dev.gearloop.host.internal.invocation;

import dev.gearloop.support.Threads;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One plugin's threads. Waking a parked thread costs more than a small call does, and a call has two such changes of
 * thread. So both sides spin for a moment first: a thread that has finished waits for the next work, and the caller for the
 * result.
 */
final class PluginThreads {
    private static final long SPIN_NANOS =
            Runtime.getRuntime().availableProcessors() > 1 ? TimeUnit.MICROSECONDS.toNanos(30) : 0;
    private static final Runnable VACANT = () -> {};

    // Null while no thread spins. Only the thread that set it to VACANT sets it back.
    private final AtomicReference<@Nullable Runnable> handOver = new AtomicReference<>();
    private final ExecutorService pool;

    PluginThreads(String name) {
        pool = Executors.newCachedThreadPool(Threads.named(name));
    }

    void execute(Runnable work) {
        if (pool.isShutdown() || !handOver.compareAndSet(VACANT, work)) {
            pool.execute(() -> runWhileWorkComes(work));
        }
    }

    /** Waits a moment, without parking, for something to happen. */
    static void spinUntil(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean() && System.nanoTime() - start < SPIN_NANOS) {
            Thread.onSpinWait();
        }
    }

    void stop() {
        Threads.stop(pool);
    }

    void stopWithoutWaiting() {
        pool.shutdownNow();
    }

    private void runWhileWorkComes(Runnable first) {
        for (Runnable work = first; work != null; work = awaitMore()) {
            work.run();
        }
    }

    private @Nullable Runnable awaitMore() {
        // An interrupt that cancelled one call must not reach the next. The pool clears it.
        if (Thread.currentThread().isInterrupted() || !handOver.compareAndSet(null, VACANT)) {
            return null;
        }
        spinUntil(() -> !VACANT.equals(handOver.get()));
        Runnable work = handOver.getAndSet(null);
        return VACANT.equals(work) ? null : work;
    }
}
