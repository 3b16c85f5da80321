package dev.gearloop.tasks.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.CALLS_REAL_METHODS;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.ScheduledTask;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import dev.gearloop.tasks.TasksFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TaskRestoreTest extends TasksFixture {

    @Test
    void tasksThatDifferInOneThingAreEachRestoredExactly() throws IOException {
        List.of(
                        DAILY,
                        DAILY.replace("10:00", "11:00"),
                        "\"every_seconds\":60",
                        "\"every_seconds\":120",
                        "\"at\":\"2027-03-01T00:00Z\"",
                        "\"at\":\"2027-03-02T00:00Z\"",
                        "\"cron\":{\"expression\":\"0,30 9 * * 1\"}",
                        "\"weekly\":{\"time\":\"9:00\",\"time_zone\":\"Asia/Tokyo\",\"weekdays\":[1]}",
                        "\"weekly\":{\"time\":\"9:00\",\"time_zone\":\"Asia/Tokyo\",\"weekdays\":[1,7]}")
                .forEach(selector -> create("Same", selector));
        main.value("schedule_create", "{\"title\":\"Same\",\"prompt\":\"Other\"," + DAILY + "}");
        Supplier<List<JsonNode>> records = () -> live(main)
                .valueStream()
                .<JsonNode>map(task -> task.asObject().without(List.of("id", "restoredAt")))
                .toList();
        List<JsonNode> before = records.get();

        loseTheStore();
        assertThat(main.start()).contains("(10)", "session main");
        assertThat(records.get()).hasSize(10).containsExactlyInAnyOrderElementsOf(before);

        assertThat(stub.home().resolve("logs/tasks.log"))
                .content()
                .contains("tasks-backup", "\"tasks-restore\",\"outcome\":\"ok\",\"added\":10");
    }

    @Test
    void deletedTaskAndOldVersionsAreNotRestored() throws IOException {
        main.value("schedule_delete", Map.of("id", create("Gone", DAILY)));
        main.value("schedule_update", Map.of("id", create("Old", DAILY), "title", "Renamed"));
        String id = create("Cron", "\"cron\":{\"expression\":\"0 9 * * *\"}");
        for (String hour : List.of("10", "9")) {
            main.value("schedule_update", Map.of("id", id, "cron", Map.of("expression", "0 " + hour + " * * *")));
        }
        loseTheStore();
        main.start();
        main.value("memory_tasks", Map.of("action", "restore"));
        assertThat(states(main))
                .containsExactlyInAnyOrder(
                        "Gone deleted", "Old deleted", "Renamed active", "Cron deleted", "Cron active");
        assertThat(live(main).findValuesAsString("expression")).containsExactly("0 9 * * *");
    }

    @Test
    void oneShotsComeBackOnlyIfTheyAreStillAhead() throws IOException {
        create("Ahead", "\"after_seconds\":2592000");
        create("Ran", "\"after_seconds\":60");
        create("Missed", "\"after_seconds\":7200");
        stub.model().replies("Done");
        stub.advance(Duration.ofMinutes(1));
        loseTheStore();
        stub.advance(Duration.ofDays(1));
        main.start();
        assertThat(live(main).findValuesAsString("scheduledAt")).containsExactly("2027-02-03T09:00:00.000Z");
        assertThat(states(main)).containsExactly("Ahead active", "Missed pending", "Ran done");
        assertThat(main.call("memory_tasks", Map.of("action", "restore")).text())
                .contains("Refused Missed: Its time has passed", "refuse 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{broken", "{\"unit\":{\"name\":\"schedule\",\"version\":9}}"})
    void unreadableLiveStoreChangesAndRestoresNothing(String content) throws IOException {
        create("One", DAILY);
        String backup = Files.readString(file("one"));
        Path store = Files.writeString(stub.home().resolve("storages/schedule.json"), content);
        stub.restart();
        assertThat(main.start()).contains("will be tried again");
        assertThat(main.value("memory_tasks", Map.of("action", "restore"))
                        .path("error")
                        .asString())
                .contains("schedule.json");
        assertThat(file("one")).hasContent(backup);
        assertThat(file("index.md")).content().contains("could not be read");
        Files.delete(store);
        assertThat(main.step("Hello")).contains("\"One\"");
    }

    @Test
    void subagentIsGivenNoRestoredTask() throws IOException {
        create("One", DAILY);
        loseTheStore();
        assertThat(stub.subagent("helper").start()).isEmpty();
        assertThat(live(main)).isEmpty();
    }

    @Test
    void twoProcessesRestoreATaskOnce() throws IOException {
        create("One", DAILY);
        loseTheStore();
        List.of(main, machine("home", host -> {}).session("other")).parallelStream()
                .forEach(StubSession::start);
        assertThat(live(main)).hasSize(1);
    }

    @Test
    void restoreByHandAddsOnlyWhatIsMissing() throws IOException {
        create("One", DAILY);
        Files.delete(stub.home().resolve("storages/schedule.json"));

        assertThat(main.value("memory_tasks", Map.of("action", "restore")).toString())
                .contains("\"changed\":1", "\"add\":0,\"present\":1");
        assertThat(main.value("memory_tasks", Map.of("action", "restore"))
                        .path("changed")
                        .asInt())
                .isZero();
        assertThat(live(main)).hasSize(1);
    }

    @Test
    void deletedTaskIsRestoredWhenItIsNamed() {
        main.value("schedule_delete", Map.of("id", create("Gone", DAILY)));
        main.value("memory_tasks", Map.of("action", "restore", "title", "gone"));
        assertThat(states(main)).containsExactly("Gone active");
    }

    @Test
    void otherMachinesTaskIsRestoredUnaskedOnlyWithTheSetting() {
        create("One", DAILY);
        StubHarness laptop = machine("laptop", host -> {});
        laptop.main().start();
        assertThat(states(laptop.main())).containsExactly("One pending");

        laptop.restartWith("tasks.armFromOtherMachines", "true");
        laptop.main().start();
        assertThat(live(laptop.main())).hasSize(1);
    }

    @Test
    void oneFailureDoesNotStopTheOthersAndIsTriedAgain() throws IOException {
        List.of("A", "B").forEach(title -> create(title, DAILY));
        List<ScheduledTask> created = new CopyOnWriteArrayList<>();
        ScheduleService scheduler = mock(ScheduleService.class, CALLS_REAL_METHODS);
        when(scheduler.catalog()).thenReturn(created);
        when(scheduler.create(any(), any(), any(), any()))
                .thenThrow(new IOException("busy"))
                .thenAnswer(call -> {
                    String title = call.getArgument(1);
                    ScheduledTask task = new ScheduledTask(
                            title,
                            "main",
                            title,
                            call.getArgument(2),
                            call.getArgument(3),
                            Instant.parse("2027-01-04T10:00:00Z"),
                            true);
                    created.add(task);
                    return task;
                });
        StubSession embedded = machine("home", host -> host.service(ScheduleService.class, scheduler))
                .main();

        embedded.start();
        embedded.step("Hello");
        assertThat(created).extracting(ScheduledTask::title).containsExactly("B", "A");
    }
}
