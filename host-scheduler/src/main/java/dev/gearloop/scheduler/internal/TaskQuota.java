package dev.gearloop.scheduler.internal;

import dev.gearloop.api.ToolException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Keeps one customer from using up the store, and customers' finished tasks from filling it. */
final class TaskQuota {
    private static final int MAX_TASKS = 20_000;
    private static final int MAX_OF_ONE_CUSTOMER = 200;
    private static final Duration FINISHED_ARE_KEPT = Duration.ofDays(7);

    private static final Duration SWEEP_INTERVAL = Duration.ofHours(1);

    private volatile Instant nextSweep = Instant.MIN;

    /** Drops what it may to make room for a task, and refuses the task if that is not enough. */
    void makeRoom(Map<String, TaskRow> rows, TaskRow added, Instant now) {
        // It parses every finished task's time, which takes longer than all the rest of a change.
        if (!now.isBefore(nextSweep)) {
            nextSweep = now.plus(SWEEP_INTERVAL);
            dropLongFinished(rows, now);
        }
        Optional<String> customer = customerOf(added);
        if (customer.isPresent()) {
            makeRoom(
                    rows,
                    row -> customerOf(row).equals(customer),
                    MAX_OF_ONE_CUSTOMER,
                    "The limit is 200 tasks for one workspace; delete some");
        }
        makeRoom(rows, row -> true, MAX_TASKS, "The limit is 20,000 tasks; delete some");
    }

    private static void dropLongFinished(Map<String, TaskRow> rows, Instant now) {
        Instant old = now.minus(FINISHED_ARE_KEPT);
        rows.values()
                .removeIf(row -> isDisposable(row)
                        && row.runs().stream()
                                .findFirst()
                                .map(TaskRow.Run::time)
                                .orElse(row.record().due())
                                .isBefore(old));
    }

    private static void makeRoom(Map<String, TaskRow> rows, Predicate<TaskRow> counts, int limit, String refusal) {
        if (rows.values().stream().filter(counts).count() >= limit) {
            TaskRow oldest = rows.values().stream()
                    .filter(counts.and(TaskQuota::isDisposable))
                    .findFirst()
                    .orElseThrow(() -> new ToolException("too_many_tasks", refusal));
            rows.remove(oldest.record().id());
        }
    }

    // Other tasks have a backup, which would take one that goes without a word for lost.
    private static boolean isDisposable(TaskRow row) {
        return customerOf(row).isPresent() && !row.isUnfinished() && !row.isClaimed() && row.runNow() == null;
    }

    private static Optional<String> customerOf(TaskRow row) {
        return Optional.ofNullable(row.owner()).map(TaskOwner::confinedTo);
    }
}
