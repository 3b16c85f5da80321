package dev.gearloop.memory.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RunOnceTest {
    private final AtomicInteger runs = new AtomicInteger();

    @Test
    void workIsDoneOnce() throws IOException {
        RunOnce<Integer> work = new RunOnce<>(runs::incrementAndGet);
        work.run();

        assertThat(work.get()).isEqualTo(1);
    }

    @Test
    void closedWorkNeverBegins() {
        RunOnce<Integer> work = new RunOnce<>(runs::incrementAndGet);

        work.close();
        work.run();

        assertThat(runs).hasValue(0);
    }

    @Test
    void closeWaitsForWorkThatHasBegun() {
        CompletableFuture<Boolean> begun = new CompletableFuture<>();
        RunOnce<Integer> work = new RunOnce<>(() -> {
            begun.complete(true);
            new CompletableFuture<Boolean>()
                    .completeOnTimeout(true, 100, TimeUnit.MILLISECONDS)
                    .join();
            return runs.incrementAndGet();
        });
        new Thread(work).start();
        begun.join();

        work.close();

        assertThat(runs).hasValue(1);
    }

    @Test
    void failureReachesTheCallerAsItWas() {
        IOException failure = new IOException("The disk is gone");
        RunOnce<Integer> work = new RunOnce<>(() -> {
            throw failure;
        });

        assertThatThrownBy(work::get).isSameAs(failure);
    }
}
