package dev.gearloop.tasks.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.tasks.TasksFixture;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TasksToolsTest extends TasksFixture {
    @Test
    void titleOfTwoTasksIsAmbiguous() {
        create("Same", DAILY);
        create("Same", "\"every_seconds\":60");
        assertThat(main.call("memory_tasks", Map.of("action", "pause", "title", "Same"))
                        .text())
                .contains("ambiguous");
    }

    @Test
    void subagentCanChangeNothing() {
        assertThat(stub.subagent("helper")
                        .call("memory_tasks", Map.of("action", "backup"))
                        .text())
                .contains("denied");
    }

    @Test
    void secretInAPromptIsWarnedOf() {
        main.value("schedule_create", "{\"title\":\"Poll\",\"prompt\":\"Use token=abcdef123\"," + DAILY + "}");
        assertThat(main.call("memory_tasks", "{}").text()).contains("seems to hold a secret");
    }
}
