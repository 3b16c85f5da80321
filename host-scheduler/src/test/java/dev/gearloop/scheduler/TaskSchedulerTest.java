package dev.gearloop.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.ScheduledTask;
import dev.gearloop.host.Host;
import dev.gearloop.host.ToolResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskSchedulerTest {
    private static final String SOON = "{\"title\":\"Soon\",\"prompt\":\"Look\",\"after_seconds\":60}";

    private final List<TaskRun> runs = new CopyOnWriteArrayList<>();
    private volatile Instant now = Instant.parse("2027-01-04T08:00:00Z");
    private volatile TaskDelivery answer = run -> "Looked";

    @TempDir
    Path home;

    private TaskScheduler scheduler;

    @BeforeEach
    void start() {
        Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
        scheduler = TaskScheduler.create(
                Host.builder().home(home).environment(Map.of()).clock(clock).manual(), run -> {
                    runs.add(run);
                    return answer.deliver(run);
                });
    }

    @AfterEach
    void stop() {
        scheduler.close();
    }

    private ToolResult call(String customer, String tool, String arguments) {
        return scheduler
                .host()
                .session(customer + "-chat")
                .confinedTo(customer)
                .acceptingDeliveries()
                .open()
                .call(tool, arguments);
    }

    private String create(String customer) {
        return ((ToolResult.Success) call(customer, "schedule_create", SOON))
                .value()
                .path("id")
                .asString();
    }

    private void advance(int minutes) {
        now = now.plus(Duration.ofMinutes(minutes));
        scheduler.deliverDue();
    }

    @Test
    void duePromptReachesTheCallbackWithItsSession() {
        String id = create("acme");

        advance(1);
        advance(10);

        assertThat(runs).singleElement().satisfies(run -> {
            assertThat(List.of(run.taskId(), run.sessionId(), run.prompt())).containsExactly(id, "acme-chat", "Look");
            assertThat(run.confinedTo()).contains("acme");
        });
        assertThat(call("acme", "schedule_list", "{}").text()).contains("Looked");
    }

    @Test
    void runsSessionIsConfinedAsItsOwnerWas() {
        String own = create("acme");
        String other = create("other");
        advance(1);

        TaskRun run = runs.stream()
                .filter(each -> each.taskId().equals(own))
                .findFirst()
                .orElseThrow();

        assertThat(run.session().open().call("schedule_list", "{}").text())
                .contains(own)
                .doesNotContain(other);
    }

    @Test
    void failedDeliveryIsTriedThreeTimesUnderOneId() {
        answer = run -> {
            throw new IOException("The model is busy");
        };
        create("acme");

        IntStream.range(0, 5).forEach(round -> advance(2));

        assertThat(runs).extracting(TaskRun::attempt).containsExactly(1, 2, 3);
        assertThat(runs).extracting(TaskRun::id).containsOnly(runs.get(0).id());
        assertThat(call("acme", "schedule_list", "{}").text()).contains("The model is busy");
    }

    @Test
    void finalFailureIsNotTriedAgain() {
        answer = run -> {
            throw new TaskDelivery.FinalFailure("The mail may have gone out");
        };
        create("acme");

        IntStream.range(0, 3).forEach(round -> advance(2));

        assertThat(runs).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"schedule_delete", "schedule_run", "schedule_update"})
    void confinedSessionCannotChangeAnothersTask(String tool) {
        String id = create("acme");

        ToolResult result =
                call("other", tool, "{\"id\":\"" + id + (tool.endsWith("update") ? "\",\"paused\":true}" : "\"}"));

        assertThat(result.text()).contains("schedule_not_found");
    }

    @Test
    void pluginsGetTheScheduleService() throws IOException {
        String id = create("acme");

        assertThat(scheduler.host().service(ScheduleService.class).orElseThrow().catalog())
                .extracting(ScheduledTask::id)
                .containsExactly(id);
    }

    @Test
    void taskThatFellDueWhileNothingRanIsDeliveredAtTheStart() {
        create("acme");
        stop();
        now = now.plus(Duration.ofDays(1));
        start();

        scheduler.start();

        await().until(() -> runs.size() == 1);
    }

    @Test
    void oneCustomerCannotUseUpTheStore() {
        IntStream.range(0, 200).forEach(number -> create("acme"));

        assertThat(call("acme", "schedule_create", SOON).text()).contains("too_many_tasks", "200");
        assertThat(create("other")).isNotEmpty();
    }

    @Test
    void customersFinishedTaskGoesAfterAWeek() {
        String finished = create("acme");
        advance(1);
        advance(8 * 24 * 60);

        create("other");

        assertThat(call("acme", "schedule_list", "{}").text()).doesNotContain(finished);
    }
}
