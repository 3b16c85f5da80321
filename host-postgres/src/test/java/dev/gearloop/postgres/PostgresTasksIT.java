package dev.gearloop.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.Retention;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolResult;
import dev.gearloop.scheduler.TaskDelivery;
import dev.gearloop.scheduler.TaskRun;
import dev.gearloop.scheduler.TaskScheduler;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PostgresTasksIT extends Replicas {
    private static final String SOON = "{\"title\":\"Soon\",\"prompt\":\"Look\\u0000 '; --\",\"after_seconds\":60}";

    private final List<TaskRun> runs = new CopyOnWriteArrayList<>();
    private volatile Instant now = Instant.parse("2027-01-04T08:00:00Z");
    private volatile TaskDelivery answer = run -> "Looked";

    private TaskScheduler start(String name) {
        TaskScheduler scheduler =
                TaskScheduler.create(replica(name).clock(((InstantSource) () -> now).withZone(ZoneOffset.UTC)), run -> {
                    runs.add(run);
                    return answer.deliver(run);
                });
        started.add(scheduler);
        return scheduler;
    }

    private static ToolResult call(TaskScheduler on, String tool, String arguments) {
        return on.host()
                .session("chat")
                .confinedTo("acme")
                .acceptingDeliveries()
                .open()
                .call(tool, arguments);
    }

    private static String create(TaskScheduler on, String arguments) {
        return ((ToolResult.Success) call(on, "schedule_create", arguments))
                .value()
                .path("id")
                .asString();
    }

    private void advance(int minutes, TaskScheduler... replicas) {
        now = now.plus(Duration.ofMinutes(minutes));
        Stream.of(replicas).parallel().forEach(TaskScheduler::deliverDue);
    }

    @Test
    void eachTaskRunsOnceOnAnyReplica() {
        TaskScheduler maker = start("maker");
        List<String> ids =
                IntStream.range(0, 20).mapToObj(number -> create(maker, SOON)).toList();

        advance(1, start("one"), start("two"));

        assertThat(runs).extracting(TaskRun::taskId).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(runs).extracting(TaskRun::prompt).containsOnly("Look\0 '; --");
        assertThat(call(maker, "schedule_list", "{}").text()).contains("Looked");
    }

    @Test
    void repeatingTaskGoesOnUntilAnotherReplicaPausesIt() {
        TaskScheduler one = start("one");
        String id = create(one, "{\"title\":\"Poll\",\"prompt\":\"Look\",\"every_seconds\":600}");
        advance(10, one);
        advance(10, one);

        call(start("two"), "schedule_update", "{\"id\":\"" + id + "\",\"paused\":true}");
        advance(10, one);

        assertThat(runs).hasSize(2);
    }

    @Test
    void failedDeliveryIsTriedAgainAfterItsPause() {
        TaskScheduler one = start("one");
        answer = run -> {
            throw new IOException("Busy");
        };
        create(one, SOON);

        advance(1, one);
        advance(1, one);
        assertThat(runs).hasSize(1);
        advance(1, one);

        assertThat(runs).extracting(TaskRun::attempt).containsExactly(1, 2);
    }

    @Test
    void runWhoseHeartbeatStopsIsTakenOverUnderTheSameId() throws Exception {
        TaskScheduler one = start("one");
        create(one, SOON);
        // What a replica leaves that was killed during the run.
        SERVER.execute("""
                update gearloop.task_wake_ups set picked = true, picked_by = 'dead', last_heartbeat = execution_time;
                update gearloop.task_revision set revision = revision + 1;
                update gearloop.tasks set revision = revision + 1, task = replace(task::text, '"status"',
                  '"attempt":{"number":1,"at":"2027-01-04T08:01:00Z","scheduled":true,"claim":"'
                  || (select task_instance from gearloop.task_wake_ups) || '"},"status"')::json""");
        now = now.plus(Duration.ofMinutes(2));

        one.start();

        await().until(() -> call(one, "schedule_list", "{}").text().contains("Looked"));
        assertThat(runs)
                .singleElement()
                .matches(run -> run.attempt() == 2 && run.id().endsWith("08:01:00.000Z"));
    }

    @Test
    void outcomeIsSavedOnceTheDatabaseIsBack() throws Exception {
        TaskScheduler one = start("one");
        CountDownLatch crashed = new CountDownLatch(1);
        answer = run -> {
            SERVER.crash();
            crashed.countDown();
            return "Looked";
        };
        create(one, SOON);
        now = now.plusSeconds(60);
        one.start();
        assertThat(crashed.await(30, TimeUnit.SECONDS)).isTrue();
        assertThat(call(one, "schedule_create", SOON).text()).contains("Error", "cannot be reached");

        SERVER.start();

        await().atMost(Duration.ofSeconds(30))
                .until(() -> call(one, "schedule_list", "{}").text().contains("Looked"));
        assertThat(runs).hasSize(1);
    }

    @Test
    void taskThatMustStayOnItsMachineRunsOnlyThere() throws Exception {
        TaskScheduler one = start("one");
        one.host()
                .session("private")
                .restrictedTo(Retention.LOCAL)
                .acceptingDeliveries()
                .open()
                .call("schedule_create", SOON);

        advance(1, start("two"));
        assertThat(runs).isEmpty();
        advance(0, one);

        assertThat(runs).hasSize(1);
        assertThat(SERVER.everything()).doesNotContain("Look");
    }

    @Test
    void erasedCustomersTasksAreGone() throws Exception {
        TaskScheduler one = start("one");
        create(one, SOON);
        call(one, "schedule_delete", "{\"id\":\"" + create(one, SOON) + "\"}");

        start("two").host().erase("acme");

        assertThat(SERVER.everything()).doesNotContain("Look", "acme", "schedule-");
    }

    @Test
    void deletionOnOneReplicaIsKnownToTheBackupOfAnother() throws IOException {
        HostSession session =
                start("one").host().session("main").acceptingDeliveries().open();
        String id = ((ToolResult.Success) session.call("schedule_create", SOON))
                .value()
                .path("id")
                .asString();
        session.call("schedule_delete", "{\"id\":\"" + id + "\"}");

        assertThat(start("two")
                        .host()
                        .service(ScheduleService.class)
                        .orElseThrow()
                        .departures())
                .extracting(ScheduleService.Departure::reason)
                .containsExactly(ScheduleService.Reason.DELETED);
    }
}
