package dev.gearloop.scheduler.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.Schedule;
import dev.gearloop.api.TaskDetails;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class TaskRowTest {
    private static final Instant DUE = Instant.parse("2027-01-04T08:00:00Z");
    private static final Schedule HOURLY = new Schedule.Every(Duration.ofHours(1));

    private static TaskRow row(Schedule schedule) {
        return TaskRow.create(
                TaskOwner.inCurrentDirectory("main"),
                TaskRecord.of("id", "Title", "Prompt", schedule, DUE),
                TaskDetails.NONE);
    }

    private static TaskRow run(TaskRow row, Instant at, RunOutcome.Kind kind) {
        return row.claimed("claim", at).withOutcome(new RunOutcome(kind, "text"), at);
    }

    @Test
    void promptThatMayHaveArrivedIsNotSentAgain() {
        TaskRow failed = run(row(new Schedule.At(DUE)), DUE, RunOutcome.Kind.FAILED);
        assertThat(failed.wantsRun(DUE.plus(Duration.ofDays(1)))).isFalse();
    }

    @Test
    void failedOneShotStaysInSight() {
        assertThat(run(row(new Schedule.At(DUE)), DUE, RunOutcome.Kind.FAILED).active())
                .isTrue();
    }

    @Test
    void repeatingTaskMovesOnAfterAFailure() {
        assertThat(run(row(HOURLY), DUE, RunOutcome.Kind.FAILED).record().due()).isEqualTo(DUE.plusSeconds(3_600));
    }

    @Test
    void promptThatNeverArrivedIsRetriedAfterAPause() {
        TaskRow waiting = run(row(HOURLY), DUE, RunOutcome.Kind.NEVER_ARRIVED);
        assertThat(waiting.wantsRun(DUE.plusSeconds(119))).isFalse();
        assertThat(waiting.wantsRun(DUE.plusSeconds(120))).isTrue();
    }

    @Test
    void runOnRequestLeavesTheScheduleAlone() {
        assertThat(run(row(HOURLY).requested(), DUE.minusSeconds(60), RunOutcome.Kind.REPLIED)
                        .record()
                        .due())
                .isEqualTo(DUE);
    }

    @Test
    void newScheduleDuringARunStartsNoSecondOne() {
        TaskRow running = row(HOURLY).claimed("claim", DUE);

        assertThat(running.edited(running.record().dueAt(DUE.plusSeconds(1)), TaskDetails.NONE, DUE)
                        .hasClaim("claim"))
                .isTrue();
    }

    @Test
    void pauseDuringARunOutlastsIt() {
        TaskRow running = row(HOURLY).claimed("claim", DUE);
        TaskRow paused = running.edited(running.record(), TaskDetails.NONE.withPaused(true), DUE);

        assertThat(paused.withOutcome(new RunOutcome(RunOutcome.Kind.REPLIED, ""), DUE)
                        .wantsRun(DUE.plusSeconds(7_200)))
                .isFalse();
    }
}
