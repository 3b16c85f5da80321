package dev.gearloop.tasks.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.tasks.TasksFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class DshSourceTest extends TasksFixture {
    private String sample;
    private Path store;

    @BeforeEach
    void backUpASample() throws IOException {
        sample = new String(getClass().getResourceAsStream("/dsh-schedule.json").readAllBytes(), UTF_8);
        store = Files.writeString(folder.resolve("schedule.json"), sample);
        stub.restartWith("tasks.schedulePath", store.toString());
        stub.tick();
    }

    @Test
    void recordsAreBackedUpExactly() throws IOException {
        List<JsonNode> records = files().values().stream()
                .filter(text -> text.startsWith("{"))
                .map(text -> JsonMapper.shared().readTree(text).get("record"))
                .toList();
        assertThat(records)
                .containsExactlyInAnyOrderElementsOf(
                        JsonMapper.shared().readTree(sample).findValues("record"));
    }

    @Test
    void tasksAreNotOrphanedWhenSessionsCannotBeListed() {
        assertThat(states(main)).isNotEmpty().noneMatch(state -> state.endsWith("orphaned"));
    }

    @Test
    void anotherSpellingOfARuleIsTheSameTask() throws IOException {
        Map<Path, String> before = files();
        Files.writeString(store, sample.replace("0-30/30", "0,30").replace("Asia/Shanghai", "Asia/Chongqing"));
        stub.tick();
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void itsTasksAreNeverRestoredIntoThisHarnessUnasked() {
        stub.restartWith("tasks.schedulePath", "");
        stub.restartWith("tasks.armFromOtherMachines", "true");
        main.start();
        assertThat(live(main)).isEmpty();
    }

    @Test
    void restoreGivesRequestsThatCreateTheSameTasks() throws IOException {
        Files.delete(store);
        JsonNode requests =
                main.value("memory_tasks", Map.of("action", "restore")).path("requests");
        stub.restartWith("tasks.schedulePath", "");

        assertThat(requests).hasSize(5).allSatisfy(request -> main.value("schedule_create", request.toString()));
        assertThat(states(main))
                .hasSize(6)
                .filteredOn(state -> state.endsWith("active"))
                .hasSize(5);
    }
}
