package dev.gearloop.memory;

import dev.gearloop.support.Failures;
import dev.gearloop.support.IoSupplier;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs work that may hang in a database's driver, where no interrupt reaches it. A hook that hung there would have the host skip
 * it for every session, until it returned.
 */
final class BoundedWait implements AutoCloseable {
    private static final int MAX_THREADS = 64;
    private static final long LIMIT_SECONDS = 5;

    private final ExecutorService threads = new ThreadPoolExecutor(
            0, MAX_THREADS, 30, TimeUnit.SECONDS, new SynchronousQueue<>(), Threads.named("gearloop-memory-store"));

    /** Throws if the work fails or is slow. Slow work goes on by itself. */
    <T> T run(IoSupplier<T> work) throws IOException {
        try {
            return threads.submit(work::get).get(LIMIT_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException | RejectedExecutionException e) {
            throw new IOException("The store is slow to answer", e);
        } catch (ExecutionException e) {
            throw new IOException(
                    e.getCause() instanceof Exception cause ? Failures.explain(cause) : e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for the store");
        }
    }

    @Override
    public void close() {
        Threads.stop(threads);
    }
}
