package dev.gearloop.scheduler.internal;

import dev.gearloop.support.Threads;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Tells plugins of changes on a thread of its own: the plugin that made one may hold a lock that its hook needs. */
public final class ChangeNotifier {
    private final Consumer<List<String>> listener;
    private final Queue<String> waiting = new ConcurrentLinkedQueue<>();
    private final ExecutorService thread = Threads.queue("gearloop-schedule");

    public ChangeNotifier(Consumer<List<String>> listener) {
        this.listener = listener;
    }

    void post(List<String> taskIds) {
        waiting.addAll(taskIds);
        try {
            thread.execute(this::announce);
        } catch (RejectedExecutionException closed) {
            // A run has ended while the host closes. The next tick sees the change.
        }
    }

    private void announce() {
        List<String> batch = Stream.generate(waiting::poll)
                .takeWhile(Objects::nonNull)
                .distinct()
                .toList();
        if (!batch.isEmpty()) {
            listener.accept(batch);
        }
    }

    /** Waits until the plugins have heard of every change so far. */
    public void flush() {
        if (!thread.isShutdown()) {
            CompletableFuture.runAsync(() -> {}, thread).join();
        }
    }

    public void close() {
        flush();
        Threads.stop(thread);
    }
}
