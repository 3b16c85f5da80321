package dev.gearloop.scheduler.internal;

import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Runs the shared tasks that this replica is woken for. The wake-up's id is the claim, so a repeated one takes over. */
record SharedRuns(
        SharedTasks tasks, Function<TaskRow, CompletableFuture<RunOutcome>> send, ChangeNotifier notifier, Clock clock)
        implements SharedTasks.Handler {
    private static final long RETRY_MILLIS = 500;

    @Override
    public Optional<Instant> wake(String taskId, String wakeUpId) throws IOException, InterruptedException {
        Instant now = clock.instant();
        Optional<TaskRow> row = tasks.update(edit -> edit.change(
                taskId,
                known -> known.hasClaim(wakeUpId) || !known.isClaimed(),
                known -> known.wantsRun(now) ? known.claimed(wakeUpId, now) : known.released()));
        if (row.isEmpty() || !row.get().hasClaim(wakeUpId)) {
            notifier.post(List.of(taskId));
            return row.flatMap(TaskRow::wakeAt);
        }
        save(taskId, wakeUpId, send.apply(row.get()).join());
        notifier.post(List.of(taskId));
        return Optional.empty();
    }

    /** Waits out an outage. To give up would have the task run again. */
    private void save(String taskId, String claim, RunOutcome outcome) throws InterruptedException {
        while (true) {
            try {
                tasks.update(edit -> edit.change(
                        taskId, row -> row.hasClaim(claim), row -> row.withOutcome(outcome, clock.instant())));
                return;
            } catch (IOException outage) {
                Thread.sleep(RETRY_MILLIS);
            }
        }
    }
}
