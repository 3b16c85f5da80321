package dev.gearloop.memory.sync;

import dev.gearloop.support.IoSupplier;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Commits shortly after writes have settled. */
public final class DebouncedCommitter implements AutoCloseable {
    private static final long SETTLE_SECONDS = 5;

    private final IoSupplier<?> commit;
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, Threads.named("gearloop-memory-commit"));
    private @Nullable Future<?> pending;

    public DebouncedCommitter(IoSupplier<?> commit) {
        this.commit = commit;
        timer.setRemoveOnCancelPolicy(true);
    }

    public synchronized void changed() {
        if (pending != null) {
            pending.cancel(false);
        }
        // A failure is in the run log and the status, and the next tick tries again.
        pending = timer.schedule(commit::get, SETTLE_SECONDS, TimeUnit.SECONDS);
    }

    /** Commits what is pending now. */
    @Override
    public synchronized void close() throws IOException {
        boolean due = pending != null && pending.cancel(false);
        timer.shutdown();
        try {
            if (timer.awaitTermination(20, TimeUnit.SECONDS) && due) {
                commit.get();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
