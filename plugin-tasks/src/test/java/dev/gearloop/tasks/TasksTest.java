package dev.gearloop.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.Schedule;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.ScheduledTask;
import dev.gearloop.api.Session;
import dev.gearloop.host.Host;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class TasksTest {
    private static final String DAILY = "\"daily\":{\"time\":\"10:00\",\"time_zone\":\"UTC\"}";

    private final List<StubHarness> stubs = new ArrayList<>();

    @TempDir
    Path folder;

    private StubHarness stub;
    private StubSession main;

    @BeforeEach
    void start() {
        stub = machine("home", host -> {});
        main = stub.main();
    }

    @AfterEach
    void close() {
        stubs.forEach(StubHarness::close);
    }

    /** All machines share one memory root, as if it synced at once. */
    private StubHarness machine(String home, Consumer<Host.Builder> adjust) {
        stubs.add(StubHarness.builder()
                .plugin(new TasksPluginFactory())
                .home(folder.resolve(home))
                .setting("host.memoryRoot", folder.resolve("memory").toString())
                .host(adjust)
                .build());
        return stubs.get(stubs.size() - 1);
    }

    private String create(String title, String selector) {
        return main.value("schedule_create", "{\"title\":\"" + title + "\",\"prompt\":\"Do it\"," + selector + "}")
                .path("id")
                .asString();
    }

    private void loseTheStore() throws IOException {
        Files.delete(stub.home().resolve("storages/schedule.json"));
        stub.restart();
    }

    private static List<String> states(StubSession session) {
        return session.value("memory_tasks", "{}")
                .path("tasks")
                .valueStream()
                .map(task ->
                        task.path("title").asString() + " " + task.path("state").asString())
                .toList();
    }

    private static JsonNode live(StubSession session) {
        return session.value("schedule_list", "{}").path("tasks");
    }

    private Map<Path, String> files() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder.resolve("memory/global/tasks"))) {
            for (Path file : files.toList()) {
                contents.put(file, Files.readString(file));
            }
        }
        return contents;
    }

    private Path file(String prefix) throws IOException {
        return files().keySet().stream()
                .filter(file -> file.getFileName().toString().startsWith(prefix))
                .findFirst()
                .orElseThrow();
    }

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
                .<JsonNode>map(task -> task.asObject().without("id"))
                .toList();
        List<JsonNode> before = records.get();
        assertThat(files().values().toString()).doesNotContain("sessionId", folder.toString());
        loseTheStore();
        assertThat(stub.subagent("helper").start()).isEmpty();
        assertThat(main.start()).contains("(10)", "session main");
        assertThat(records.get()).hasSize(10).containsExactlyInAnyOrderElementsOf(before);
        assertThat(main.call("memory_tasks", Map.of("action", "pause", "title", "Same"))
                        .text())
                .contains("ambiguous");
        assertThat(stub.home().resolve("logs/tasks.log"))
                .content()
                .contains("tasks-backup", "\"tasks-restore\",\"outcome\":\"ok\",\"added\":10");
    }

    @Test
    void restoringNeverDuplicates() throws IOException {
        create("One", DAILY);
        loseTheStore();
        List.of(main, machine("home", host -> {}).session("other")).parallelStream()
                .forEach(StubSession::start);
        IntStream.range(0, 3)
                .forEach(round -> assertThat(main.value("memory_tasks", Map.of("action", "restore"))
                                .path("changed")
                                .asInt())
                        .isZero());
        assertThat(live(main)).hasSize(1);
        Files.delete(stub.home().resolve("storages/schedule.json"));
        assertThat(main.value("memory_tasks", Map.of("action", "restore")).toString())
                .contains("\"changed\":1", "\"add\":0,\"present\":1");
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
        main.value("memory_tasks", Map.of("action", "restore", "title", "gone"));
        assertThat(states(main)).contains("Gone active");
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

    @Test
    void realPassesProduceStoppedFailedOrphanedAndPaused() throws IOException {
        create("Late", "\"after_seconds\":60");
        create("Held", "\"after_seconds\":61");
        for (String owner : List.of("stopped", "orphaned")) {
            stub.session(owner)
                    .value(
                            "schedule_create",
                            "{\"title\":\"Of " + owner + "\",\"prompt\":\"Do it\",\"every_seconds\":999999}");
        }
        assertThat(main.call("memory_tasks", Map.of("action", "pause", "title", "Held"))
                        .text())
                .contains("does not stop a live task");
        assertThat(stub.subagent("helper")
                        .call("memory_tasks", Map.of("action", "backup"))
                        .text())
                .contains("denied");
        stub.session("stopped").stop();
        Files.delete(stub.home().resolve("sessions/orphaned.jsonl"));
        stub.clock().advance(Duration.ofHours(7));
        stub.tick();
        assertThat(states(main))
                .containsExactly("Held paused", "Late failed", "Of orphaned orphaned", "Of stopped stopped");
        assertThat(file("index.md"))
                .content()
                .contains("| paused |", "| failed |", "| orphaned |", "| stopped |", "every 999999 seconds");
        main.value("memory_tasks", Map.of("action", "resume", "title", "Held"));
        assertThat(states(main)).contains("Held failed");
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
    void secondMachineChangesNoFileAndArmsNothingUnasked() throws IOException {
        create("One", DAILY);
        Map<Path, String> before = files();
        stub.model().replies("Done");
        stub.advance(Duration.ofHours(2));
        StubHarness laptop = machine("laptop", host -> {});
        laptop.main().start();
        laptop.tick();
        stub.tick();
        assertThat(files()).isEqualTo(before);
        assertThat(states(laptop.main())).containsExactly("One pending");
        laptop.restartWith("tasks.armFromOtherMachines", "true");
        laptop.main().start();
        assertThat(live(laptop.main())).hasSize(1);
    }

    @Test
    void oddFilesAndTitlesAreListedAndLeftAlone() throws IOException {
        List.of("Broken", "Capital", "Frozen", "Lunar", "a|b\\nc", "每日").forEach(title -> create(title, DAILY));
        loseTheStore();
        Files.writeString(file("broken"), "{");
        Files.writeString(
                file("capital"), "\uFEFF" + Files.readString(file("capital")).replace("active", "Paused"));
        Files.writeString(file("frozen"), Files.readString(file("frozen")).replace("active", "frozen"));
        Files.writeString(file("lunar"), Files.readString(file("lunar")).replace("daily", "lunar"));
        main.start();
        assertThat(states(main))
                .containsExactly("Capital paused", "Frozen frozen", "Lunar skipped", "a|b\nc active", "每日 active");
        assertThat(file("frozen")).content().contains("\"frozen\"");
        assertThat(file("index.md")).content(UTF_8).contains("| a\\|b c |", "it is not valid JSON");
        assertThat(files().keySet())
                .allMatch(file -> file.getFileName().toString().matches("[a-z0-9.-]+"));
    }

    @Test
    void oneFailureDoesNotStopTheOthersAndIsTriedAgain() throws IOException {
        List.of("A", "B").forEach(title -> create(title, DAILY));
        List<ScheduledTask> created = new CopyOnWriteArrayList<>();
        AtomicBoolean failing = new AtomicBoolean(true);
        ScheduleService minimal = new ScheduleService() {
            @Override
            public ScheduledTask create(Session owner, String title, String prompt, Schedule schedule)
                    throws IOException {
                if (failing.getAndSet(false)) {
                    throw new IOException("busy");
                }
                created.add(new ScheduledTask(
                        title, owner.id(), title, prompt, schedule, Instant.parse("2027-01-04T10:00:00Z"), true));
                return created.get(created.size() - 1);
            }

            @Override
            public List<ScheduledTask> catalog() {
                return created;
            }
        };
        StubSession embedded = machine("home", host -> host.service(ScheduleService.class, minimal))
                .main();
        embedded.start();
        embedded.step("Hello");
        assertThat(created).extracting(ScheduledTask::title).containsExactly("B", "A");
    }

    @Test
    void secretsAreWarnedOfAndConfinedTasksStayOut() {
        main.value("schedule_create", "{\"title\":\"Poll\",\"prompt\":\"Use token=abcdef123\"," + DAILY + "}");
        stub.confined("customer", "acme")
                .value("schedule_create", "{\"title\":\"Theirs\",\"prompt\":\"Do it\"," + DAILY + "}");
        assertThat(main.call("memory_tasks", "{}").text())
                .contains("seems to hold a secret")
                .doesNotContain("Theirs");
    }

    @Test
    void deepSeekHarnessStoreIsBackedUpExactlyAndNeverArmedHere() throws IOException {
        String sample =
                new String(getClass().getResourceAsStream("/dsh-schedule.json").readAllBytes(), UTF_8);
        Path store = Files.writeString(folder.resolve("schedule.json"), sample);
        stub.restartWith("tasks.schedulePath", store.toString());
        stub.tick();
        Map<Path, String> before = files();
        assertThat(before.values().stream()
                        .filter(text -> text.startsWith("{"))
                        .map(text -> JsonMapper.shared().readTree(text).get("record"))
                        .toList())
                .containsExactlyInAnyOrderElementsOf(
                        JsonMapper.shared().readTree(sample).findValues("record"));
        assertThat(states(main)).noneMatch(state -> state.endsWith("orphaned"));
        Files.writeString(store, sample.replace("0-30/30", "0,30").replace("Asia/Shanghai", "Asia/Chongqing"));
        stub.tick();
        assertThat(files()).isEqualTo(before);
        Files.delete(store);
        JsonNode requests =
                main.value("memory_tasks", Map.of("action", "restore")).path("requests");
        stub.restartWith("tasks.schedulePath", "");
        stub.restartWith("tasks.armFromOtherMachines", "true");
        main.start();
        assertThat(live(main)).isEmpty();
        assertThat(requests).hasSize(5).allSatisfy(request -> main.value("schedule_create", request.toString()));
        assertThat(states(main))
                .hasSize(6)
                .filteredOn(state -> state.endsWith("active"))
                .hasSize(5);
    }
}
