package dev.gearloop.scheduler;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.ScheduledTask;
import dev.gearloop.support.ProcessIdentity;
import dev.gearloop.support.Texts;
import dev.gearloop.taskformat.TaskJson;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stored task and how its runs went.
 *
 * @param owner the session, with the working directory in which the task was made
 * @param attempt the run that has begun and has no outcome yet
 * @param runNow set while a run outside the schedule is wanted
 */
record TaskRow(
        String sessionId,
        TaskRecord record,
        @Nullable String status,
        @Nullable TaskOwner owner,
        @Nullable Attempt attempt,
        @Nullable LastRun lastRun,
        @Nullable Boolean runNow) {
    static final int MAX_ATTEMPTS = 3;
    private static final Duration RETRY_PAUSE = Duration.ofMinutes(2);
    private static final int MAX_REPLY = 2_000;

    /** A try at one run. It names its process and claim until it ends. */
    record Attempt(
            int number,
            Instant at,
            boolean scheduled,
            @Nullable ProcessIdentity process,
            @Nullable String claim) {
        /** A try at a scheduled run that has ended without a reply. */
        static Attempt ended(int number, Instant at) {
            return new Attempt(number, at, /* scheduled= */ true, /* process= */ null, /* claim= */ null);
        }
    }

    /** The outcome is {@code delivered}, {@code retrying} or {@code failed}; the reply of the last two says why. */
    record LastRun(String at, String outcome, String reply) {}

    static TaskRow create(TaskOwner owner, TaskRecord record) {
        return new TaskRow(
                owner.id(), record, "active", owner, /* attempt= */ null, /* lastRun= */ null, /* runNow= */ null);
    }

    boolean active() {
        return !"inactive".equals(status);
    }

    ScheduledTask task() {
        return record.toTask(sessionId, active());
    }

    TaskRow edited(TaskRecord next) {
        boolean rescheduled = !next.scheduledAt().equals(record.scheduledAt());
        return new TaskRow(
                sessionId, next, rescheduled ? "active" : status, owner, rescheduled ? null : attempt, lastRun, runNow);
    }

    TaskRow requested() {
        return new TaskRow(sessionId, record, status, owner, attempt, lastRun, /* runNow= */ true);
    }

    /** Returns whether a run should begin, given that none is under way. */
    boolean wantsRun(Instant now) {
        if (runNow != null || (attempt != null && attempt.claim() != null)) {
            return true;
        }
        if (attempt != null) {
            return attempt.number() < MAX_ATTEMPTS
                    && Duration.between(attempt.at(), now).abs().compareTo(RETRY_PAUSE) >= 0;
        }
        return isDueAt(now);
    }

    /** Claims the run, unless earlier ones ended their process too often. */
    TaskRow claimed(String claim, Instant now) {
        int before = attempt == null || runNow != null ? 0 : attempt.number();
        if (before >= MAX_ATTEMPTS) {
            return failed("The program stopped during each of " + MAX_ATTEMPTS + " attempts to run this task", now);
        }
        Attempt next = new Attempt(before + 1, now, isDueAt(now), ProcessIdentity.SELF, claim);
        return new TaskRow(sessionId, record, status, owner, next, lastRun, /* runNow= */ null);
    }

    boolean hasClaim(String claim) {
        return attempt != null && claim.equals(attempt.claim());
    }

    TaskRow withOutcome(RunOutcome outcome, Instant now) {
        Attempt current = requireNonNull(attempt);
        if (outcome.kind() == RunOutcome.Kind.REPLIED) {
            return finished(lastRun("delivered", outcome.text(), now), now);
        }
        if (outcome.kind() == RunOutcome.Kind.NEVER_ARRIVED && current.scheduled() && current.number() < MAX_ATTEMPTS) {
            return waiting(Attempt.ended(current.number(), now), lastRun("retrying", outcome.text(), now));
        }
        return failed(outcome.text(), now);
    }

    // A one-shot that failed stays overdue, where it is seen, until someone runs, edits or deletes it.
    private TaskRow failed(String reason, Instant now) {
        LastRun run = lastRun("failed", reason, now);
        TaskRow next = finished(run, now);
        boolean wasLastRun = active() && !next.active();
        return wasLastRun ? waiting(Attempt.ended(MAX_ATTEMPTS, now), run) : next;
    }

    private TaskRow waiting(Attempt ended, LastRun run) {
        return new TaskRow(sessionId, record, status, owner, ended, run, runNow);
    }

    private TaskRow finished(LastRun run, Instant now) {
        if (!requireNonNull(attempt).scheduled()) {
            return new TaskRow(sessionId, record, status, owner, /* attempt= */ null, run, runNow);
        }
        Optional<Instant> next = NextRun.after(record.schedule(), record.due(), now);
        TaskRecord moved = next.map(record::dueAt).orElse(record);
        return new TaskRow(
                sessionId, moved, next.isPresent() ? "active" : "inactive", owner, /* attempt= */ null, run, runNow);
    }

    private boolean isDueAt(Instant now) {
        return active() && !record.due().isAfter(now);
    }

    private static LastRun lastRun(String outcome, String reply, Instant now) {
        return new LastRun(TaskJson.format(now), outcome, Texts.omitMiddle(reply, MAX_REPLY));
    }
}
