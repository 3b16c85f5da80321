package dev.gearloop.scheduler.internal;

import static java.util.Objects.requireNonNull;

/**
 * A run that has been claimed.
 *
 * @param id the same for every attempt at this run
 */
public record DueRun(String id, String taskId, TaskOwner owner, String prompt, int attempt) {
    static DueRun of(TaskRow row) {
        TaskRow.Attempt attempt = requireNonNull(row.attempt());
        String occasion = attempt.scheduled()
                ? row.record().scheduledAt()
                : "after-" + (row.lastRun() == null ? "none" : row.lastRun().at());
        return new DueRun(
                row.record().id() + "@" + occasion,
                row.record().id(),
                row.owner() != null ? row.owner() : TaskOwner.inCurrentDirectory(row.sessionId()),
                row.record().prompt(),
                attempt.number());
    }
}
