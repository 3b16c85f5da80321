package dev.gearloop.scheduler.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.when;

import dev.gearloop.api.HealthCheck;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Pausing and ending a task, and what is shown of its runs. */
class TaskLimitsTest extends SchedulerFixture {
    private final AtomicInteger runs = new AtomicInteger();
    private RunOutcome outcome = new RunOutcome(RunOutcome.Kind.REPLIED, "Done");
    private TaskDispatcher dispatcher;

    @BeforeEach
    void deliver() throws IOException {
        dispatcher = new TaskDispatcher(scheduler, sessions, clock, problems::add);
        when(sessions.canDeliver()).thenReturn(true);
        when(sessions.deliver(any())).thenAnswer(call -> {
            runs.incrementAndGet();
            return CompletableFuture.completedFuture(outcome);
        });
    }

    @AfterEach
    void closeDispatcher() {
        dispatcher.close();
    }

    private void create(String fields) {
        value("schedule_create", ("{'title':'News','prompt':'Read'," + fields + "}").replace('\'', '"'));
    }

    private void update(String fields) {
        value("schedule_update", ("{'id':" + task().get("id") + "," + fields + "}").replace('\'', '"'));
    }

    private JsonNode task() {
        return value("schedule_list", "{}").at("/tasks/0");
    }

    private void passHours(int hours) {
        for (int hour = 0; hour < hours; hour++) {
            now = now.plus(Duration.ofHours(1));
            dispatcher.deliverDue().join();
        }
    }

    @Test
    void pausedTaskDoesNotRunAndDoesNotCatchUpWhenResumed() {
        create("'every_seconds':7200");
        update("'paused':true");
        passHours(4);
        update("'paused':false");
        passHours(1);
        assertThat(runs).hasValue(0);

        passHours(1);
        assertThat(runs).hasValue(1);
    }

    @Test
    void pausedTaskIsStoredAsInactiveForTheLastRelease() throws IOException {
        create("'every_seconds':3600");
        update("'paused':true");

        assertThat(task().path("status").asString()).isEqualTo("paused");
        assertThat(Json.MAPPER.readTree(home.resolve("storages/schedule.json")).findValuesAsString("status"))
                .containsExactly("inactive");
    }

    @Test
    void oneShotThatWasPausedPastItsTimeRunsWhenResumed() {
        create("'after_seconds':60");
        update("'paused':true");
        passHours(1);
        update("'paused':false");
        passHours(1);

        assertThat(runs).hasValue(1);
    }

    @Test
    void oneShotThatHasRunIsNotBroughtBackByAnEdit() {
        create("'after_seconds':60");
        passHours(1);
        update("'paused':true");
        update("'paused':false,'title':'Other'");
        passHours(1);

        assertThat(runs).hasValue(1);
    }

    @Test
    void taskEndsAfterItsRunsUntilTheLimitIsRaised() {
        create("'every_seconds':3600,'max_runs':2");
        passHours(4);
        assertThat(runs).hasValue(2);
        assertThat(task().path("status").asString()).isEqualTo("inactive");

        update("'max_runs':3");
        passHours(4);
        assertThat(runs).hasValue(3);
    }

    @Test
    void dateEndsATaskAtItsLocalMidnight() {
        create("'daily':'23:00','until':'2027-01-05'");
        passHours(96);

        assertThat(runs).hasValue(2);
    }

    @Test
    void runThatWasMissedIsNotMadeUpAfterTheEnd() {
        create("'daily':'23:00','until':'2027-01-05'");
        now = now.plus(Duration.ofDays(7));
        passHours(1);

        assertThat(runs).hasValue(0);
        assertThat(task().at("/lastRun/outcome").asString()).isEqualTo("missed");
    }

    @Test
    void endCanBeRemoved() {
        create("'daily':'23:00','until':'2027-01-04'");
        update("'until':'never'");
        passHours(48);

        assertThat(runs).hasValue(2);
    }

    @Test
    void historyKeepsTheLatestTenRuns() {
        create("'every_seconds':3600");
        passHours(11);
        outcome = new RunOutcome(RunOutcome.Kind.FAILED, "No credit");
        passHours(1);

        assertThat(task().path("history").findValuesAsString("outcome"))
                .hasSize(10)
                .startsWith("failed", "delivered");
    }

    @Test
    void oneShotThatFailsThreeTimesIsFailedWithItsCauseInTheListAndInHealth() {
        outcome = new RunOutcome(RunOutcome.Kind.NEVER_ARRIVED, "No credit");
        create("'after_seconds':60");
        passHours(5);

        assertThat(runs).hasValue(3);
        assertThat(task().path("status").asString()).isEqualTo("failed");
        assertThat(host.checkHealth())
                .anyMatch(finding -> finding.severity() == HealthCheck.Severity.FAILURE
                        && finding.text().contains("No credit"));
    }

    @Test
    void eachFailureIsNewsOnce() throws IOException {
        outcome = new RunOutcome(RunOutcome.Kind.FAILED, "No credit");
        create("'every_seconds':3600");
        passHours(1);

        assertThat(scheduler.takeNews())
                .singleElement()
                .asString()
                .contains("\"News\" failed on Mon 4 Jan 2027 10:00: No credit");
        assertThat(scheduler.takeNews()).isEmpty();
        passHours(1);
        assertThat(scheduler.takeNews()).hasSize(1);
    }
}
