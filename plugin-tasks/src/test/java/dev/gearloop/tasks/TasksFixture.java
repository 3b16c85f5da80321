package dev.gearloop.tasks;

import dev.gearloop.host.Host;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The plugin on the stub, in homes that stand for machines. */
public abstract class TasksFixture {

    public static final String DAILY = "\"daily\":{\"time\":\"10:00\",\"time_zone\":\"UTC\"}";

    private final List<StubHarness> stubs = new ArrayList<>();

    @TempDir
    public Path folder;

    public StubHarness stub;

    public StubSession main;

    @BeforeEach
    public void start() {
        stub = machine("home", host -> {});
        main = stub.main();
    }

    @AfterEach
    public void close() {
        stubs.forEach(StubHarness::close);
    }

    /** All machines share one memory root, as if it synced at once. */
    public StubHarness machine(String home, Consumer<Host.Builder> adjust) {
        stubs.add(StubHarness.builder()
                .plugin(new TasksPluginFactory())
                .home(folder.resolve(home))
                .setting("host.memoryRoot", folder.resolve("memory").toString())
                .host(adjust)
                .build());
        return stubs.get(stubs.size() - 1);
    }

    public String create(String title, String selector) {
        return main.value("schedule_create", "{\"title\":\"" + title + "\",\"prompt\":\"Do it\"," + selector + "}")
                .path("id")
                .asString();
    }

    public void loseTheStore() throws IOException {
        Files.delete(stub.home().resolve("storages/schedule.json"));
        stub.restart();
    }

    public static List<String> states(StubSession session) {
        return session.value("memory_tasks", "{}")
                .path("tasks")
                .valueStream()
                .map(task ->
                        task.path("title").asString() + " " + task.path("state").asString())
                .toList();
    }

    public static JsonNode live(StubSession session) {
        return session.value("schedule_list", "{}").path("tasks");
    }

    public Map<Path, String> files() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder.resolve("memory/global/tasks"))) {
            for (Path file : files.toList()) {
                contents.put(file, Files.readString(file));
            }
        }
        return contents;
    }

    public Path file(String prefix) throws IOException {
        return files().keySet().stream()
                .filter(file -> file.getFileName().toString().startsWith(prefix))
                .findFirst()
                .orElseThrow();
    }
}
