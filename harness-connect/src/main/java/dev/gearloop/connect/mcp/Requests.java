package dev.gearloop.connect.mcp;

import dev.gearloop.support.Threads;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The requests in flight, each on a thread of a pool, so that it can be cancelled and waited for. */
final class Requests {
    private static final int THREADS = 32;

    private final Map<Object, FutureTask<?>> inFlight = new ConcurrentHashMap<>();
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            THREADS, THREADS, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Threads.named("gearloop-mcp"));

    Requests() {
        threads.allowCoreThreadTimeOut(true);
    }

    void start(Object id, Runnable work) {
        FutureTask<Object> task = new FutureTask<>(work, id) {
            @Override
            protected void done() {
                inFlight.remove(id, this);
            }
        };
        inFlight.put(id, task);
        threads.execute(task);
    }

    void cancel(@Nullable Object id) {
        Optional.ofNullable(id).map(inFlight::get).ifPresent(task -> task.cancel(true));
    }

    /** Waits for all of them. Each call has its own time limit. */
    void drain() throws InterruptedException {
        threads.shutdown();
        boolean unused = threads.awaitTermination(1, TimeUnit.DAYS);
    }
}
