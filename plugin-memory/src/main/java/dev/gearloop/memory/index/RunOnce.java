package dev.gearloop.memory.index;

import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.function.Uncheck;

/** Work that is done by whichever thread gets to it first. Thread-safe. */
final class RunOnce<T> implements Runnable, AutoCloseable {
    private final AtomicBoolean taken = new AtomicBoolean();
    private final CompletableFuture<T> result = new CompletableFuture<>();
    private final IoSupplier<T> work;

    RunOnce(IoSupplier<T> work) {
        this.work = work;
    }

    @Override
    public void run() {
        if (!taken.getAndSet(true)) {
            result.completeAsync(() -> Uncheck.get(work::get), Runnable::run);
        }
    }

    /** Does the work here, or waits for the thread that has begun it. */
    T get() throws IOException {
        run();
        try {
            return result.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException failure) {
                throw failure.getCause();
            }
            throw e;
        }
    }

    /** Afterwards the work is neither running nor will it begin. An interrupt does not end the wait. */
    @Override
    public void close() {
        if (taken.getAndSet(true)) {
            result.handle((found, failure) -> true).join();
        } else {
            result.cancel(/* mayInterruptIfRunning= */ false);
        }
    }
}
