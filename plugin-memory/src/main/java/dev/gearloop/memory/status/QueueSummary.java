package dev.gearloop.memory.status;

import static java.util.stream.Collectors.joining;

import dev.gearloop.memory.capture.IngestQueue;
import dev.gearloop.memory.capture.Job;
import dev.gearloop.memory.model.ModelFallback;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How many turns are in each state, and why they wait. */
public record QueueSummary(
        int waiting,
        int claimed,
        int retrying,
        int failed,
        int deferred,
        @Nullable String waitingBecause) {
    static QueueSummary of(IngestQueue queue, ModelFallback models, Access access) throws IOException {
        List<Job> jobs = queue.jobs().stream()
                .filter(job -> access.reaches(job.partition()))
                .toList();
        ToIntFunction<Job.State> count =
                state -> (int) jobs.stream().filter(job -> job.state() == state).count();
        return new QueueSummary(
                count.applyAsInt(Job.State.WAITING),
                count.applyAsInt(Job.State.CLAIMED),
                count.applyAsInt(Job.State.RETRYING),
                count.applyAsInt(Job.State.FAILED),
                access.confined() ? 0 : queue.deferredCount(),
                jobs.isEmpty() ? null : models.obstacle().orElse(null));
    }

    public String summary() {
        String counts = Stream.of(
                        waiting + " waiting",
                        claimed + " in progress",
                        retrying + " retrying",
                        failed + " failed",
                        deferred + " set aside")
                .filter(part -> !part.startsWith("0 "))
                .collect(joining(", "));
        return (counts.isEmpty() ? "empty" : counts) + (waitingBecause == null ? "" : " (" + waitingBecause + ")");
    }
}
