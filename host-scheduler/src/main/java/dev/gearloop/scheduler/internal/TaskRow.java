package dev.gearloop.scheduler.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.ScheduledTask;
import dev.gearloop.api.TaskDetails;
import dev.gearloop.support.ProcessIdentity;
import dev.gearloop.support.Texts;
import dev.gearloop.taskformat.TaskJson;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stored task and how its runs went.
 *
 * @param status {@code inactive} also while it is paused, so that release 0.1.0 does not run it
 * @param owner the session, with the working directory in which the task was made
 * @param attempt the run that has begun and has no outcome yet
 * @param runNow set while a run outside the schedule is wanted
 */
public record TaskRow(
        String sessionId,
        TaskRecord record,
        @Nullable String status,
        @Nullable TaskOwner owner,
        @Nullable Attempt attempt,
        @Nullable Run lastRun,
        @Nullable Boolean runNow,
        @Nullable Limits limits,
        @Nullable RunHistory history) {
    static final int MAX_ATTEMPTS = 3;
    private static final Duration RETRY_PAUSE = Duration.ofMinutes(2);
    // A run that is due at the very end still takes place.
    private static final Duration GRACE_AFTER_END = Duration.ofMinutes(5);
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

    /** The outcome is {@code delivered}, {@code retrying}, {@code failed} or {@code missed}; the reply of the last three says why. */
    record Run(String at, String outcome, String reply) {
        Instant time() {
            return Instant.parse(at);
        }
    }

    /** The stored part of {@link TaskDetails}. */
    record Limits(boolean paused, @Nullable Instant until, int maxRuns, int runs) {
        static Limits of(TaskDetails details) {
            return new Limits(
                    details.isPaused(),
                    details.until().orElse(null),
                    details.maxRuns().orElse(0),
                    details.runs());
        }
    }

    static TaskRow create(TaskOwner owner, TaskRecord record, TaskDetails details) {
        return new TaskRow(
                owner.id(),
                record,
                status(details, record),
                owner,
                /* attempt= */ null,
                /* lastRun= */ null,
                /* runNow= */ null,
                Limits.of(details),
                /* history= */ null);
    }

    boolean active() {
        return !"inactive".equals(status);
    }

    boolean isUnfinished() {
        return active() || details().isPaused();
    }

    /** Returns whether its last scheduled run has failed, so that it waits for a person. */
    boolean hasGivenUp() {
        return active() && attempt != null && attempt.claim() == null && attempt.number() >= MAX_ATTEMPTS;
    }

    boolean hasStandaloneOwner() {
        return owner != null && Boolean.TRUE.equals(owner.standalone());
    }

    TaskDetails details() {
        TaskDetails details = TaskDetails.NONE
                .withStandalone(hasStandaloneOwner())
                .withFailure(lastRun != null && lastRun.outcome().equals("failed") ? lastRun.reply() : null);
        return limits == null
                ? details
                : details.withPaused(limits.paused())
                        .withUntil(limits.until())
                        .withMaxRuns(limits.maxRuns())
                        .withRuns(limits.runs());
    }

    RunHistory past() {
        return requireNonNullElse(history, RunHistory.NONE);
    }

    /** Returns the runs that are kept, the latest first. */
    List<Run> runs() {
        return Stream.concat(Stream.ofNullable(lastRun), past().earlier().stream())
                .toList();
    }

    ScheduledTask task() {
        return record.toTask(sessionId, active());
    }

    /** Takes a new record, pause and limits. A task that goes on after a pause or an end does not catch up. */
    TaskRow edited(TaskRecord next, TaskDetails wanted, Instant now) {
        boolean rescheduled = !next.scheduledAt().equals(record.scheduledAt());
        Optional<Instant> following = NextRun.after(next.schedule(), next.due(), now);
        TaskRecord moved = !active() && !next.due().isAfter(now)
                ? following.map(next::dueAt).orElse(next)
                : next;
        boolean hasRun = !active() && !details().isPaused() && !rescheduled && following.isEmpty();
        TaskDetails details = wanted.withRuns(details().runs()).withPaused(wanted.isPaused() && !hasRun);
        return new TaskRow(
                sessionId,
                moved,
                hasRun ? "inactive" : status(details, moved),
                owner,
                rescheduled || !moved.equals(next) ? detached() : attempt,
                lastRun,
                runNow,
                Limits.of(details),
                history);
    }

    TaskRow requested() {
        return new TaskRow(sessionId, record, status, owner, attempt, lastRun, /* runNow= */ true, limits, history);
    }

    TaskRow with(RunHistory next) {
        return new TaskRow(sessionId, record, status, owner, attempt, lastRun, runNow, limits, next);
    }

    /** Returns whether a run should begin, given that none is under way. */
    boolean wantsRun(Instant now) {
        if (runNow != null || (attempt != null && !attempt.scheduled())) {
            return true;
        }
        if (attempt != null && attempt.claim() == null) {
            return active()
                    && attempt.number() < MAX_ATTEMPTS
                    && Duration.between(attempt.at(), now).abs().compareTo(RETRY_PAUSE) >= 0;
        }
        return attempt == null ? isDueAt(now) : active();
    }

    /** Claims the run, unless the task has ended meanwhile, or earlier runs ended their process too often. */
    TaskRow claimed(String claim, Instant now) {
        boolean hasEnded = details()
                .until()
                .filter(end -> Duration.between(end, now).compareTo(GRACE_AFTER_END) > 0)
                .isPresent();
        if (hasEnded && isDueAt(now) && runNow == null) {
            return logged(run("missed", "The task ended before anything ran it", now))
                    .with("inactive", /* next= */ null);
        }
        int before = attempt == null || runNow != null ? 0 : attempt.number();
        if (before >= MAX_ATTEMPTS) {
            return failed("The program stopped during each of " + MAX_ATTEMPTS + " attempts to run this task", now);
        }
        Attempt next = new Attempt(before + 1, now, isDueAt(now), ProcessIdentity.SELF, claim);
        return new TaskRow(sessionId, record, status, owner, next, lastRun, /* runNow= */ null, limits, history);
    }

    public boolean isClaimed() {
        return attempt != null && attempt.claim() != null;
    }

    /** Returns the time from which it {@linkplain #wantsRun wants a run}, unless it is claimed or waits for a person. */
    public Optional<Instant> wakeAt() {
        if (isClaimed()) {
            return Optional.empty();
        }
        if (runNow != null) {
            return Optional.of(Instant.EPOCH);
        }
        return Optional.of(attempt == null ? record.due() : attempt.at().plus(RETRY_PAUSE))
                .filter(time -> active() && !hasGivenUp());
    }

    /** Drops the claim of a run that died, and is no longer wanted. */
    TaskRow released() {
        return isClaimed() ? with(status, /* next= */ null) : this;
    }

    boolean hasClaim(String claim) {
        return attempt != null && claim.equals(attempt.claim());
    }

    TaskRow withOutcome(RunOutcome outcome, Instant now) {
        Attempt current = requireNonNull(attempt);
        if (outcome.kind() == RunOutcome.Kind.REPLIED) {
            return logged(run("delivered", outcome.text(), now)).finished(now);
        }
        if (outcome.kind() == RunOutcome.Kind.NEVER_ARRIVED && current.scheduled() && current.number() < MAX_ATTEMPTS) {
            return logged(run("retrying", outcome.text(), now)).with(status, Attempt.ended(current.number(), now));
        }
        return failed(outcome.text(), now);
    }

    // A one-shot that failed stays overdue, where it is seen, until someone runs, edits or deletes it.
    private TaskRow failed(String reason, Instant now) {
        TaskRow logged = logged(run("failed", reason, now));
        boolean isOneShot = NextRun.after(record.schedule(), record.due(), now).isEmpty();
        return isOneShot && requireNonNull(attempt).scheduled()
                ? logged.with(status, Attempt.ended(MAX_ATTEMPTS, now))
                : logged.finished(now);
    }

    private TaskRow finished(Instant now) {
        if (!requireNonNull(attempt).scheduled()) {
            return with(status, /* next= */ null);
        }
        Optional<TaskRecord> next =
                NextRun.after(record.schedule(), record.due(), now).map(record::dueAt);
        TaskDetails details =
                details().withRuns(details().runs() + 1).withPaused(details().isPaused() && next.isPresent());
        return new TaskRow(
                sessionId,
                next.orElse(record),
                next.map(due -> status(details, due)).orElse("inactive"),
                owner,
                /* attempt= */ null,
                lastRun,
                runNow,
                Limits.of(details),
                history);
    }

    private TaskRow logged(Run run) {
        return new TaskRow(sessionId, record, status, owner, attempt, run, runNow, limits, past().after(lastRun));
    }

    private TaskRow with(@Nullable String nextStatus, @Nullable Attempt next) {
        return new TaskRow(sessionId, record, nextStatus, owner, next, lastRun, runNow, limits, history);
    }

    /** A run that is under way keeps its claim, so that no second one begins, but no longer moves the schedule. */
    private @Nullable Attempt detached() {
        return attempt == null || attempt.claim() == null
                ? null
                : new Attempt(
                        attempt.number(), attempt.at(), /* scheduled= */ false, attempt.process(), attempt.claim());
    }

    private boolean isDueAt(Instant now) {
        return active() && !record.due().isAfter(now);
    }

    private static String status(TaskDetails details, TaskRecord record) {
        return !details.isPaused() && details.allowsRunAt(record.due()) ? "active" : "inactive";
    }

    private static Run run(String outcome, String reply, Instant now) {
        return new Run(TaskJson.format(now), outcome, Texts.omitMiddle(reply, MAX_REPLY));
    }
}
