package dev.gearloop.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Tasks that are made over MCP. A shell script stands for the agent that runs them. */
@Tag("long")
class StandaloneTaskIT extends ProgramFixture {
    private static final Map<String, Object> TASK =
            Map.of("title", "Check", "prompt", "Run the tests", "after_seconds", 3600);

    private void configure(int idleSeconds) throws IOException {
        Path agent = Files.writeString(folder.resolve("agent"), "#!/bin/sh\ncat > input; echo All green\n");
        assertThat(agent.toFile().setExecutable(true)).isTrue();
        Map<String, Object> host = Map.of(
                "taskRunner", "claude-code", "taskRunnerProgram", agent.toString(), "residentIdleSeconds", idleSeconds);
        Files.writeString(
                Files.createDirectories(gearloop.home()).resolve("config.json"),
                Gearloop.JSON.writeValueAsString(Map.of("host", host)));
    }

    @Test
    void clientThatCannotAskItsUserMakesNoTask() throws Exception {
        configure(900);
        try (McpClient client = new McpClient(gearloop)) {
            assertThat(client.call("schedule_create", TASK).toString()).contains("needs a person's approval");
        }
    }

    @Test
    void residentHostIsStartedOutlivesANewConfigurationRunsTheTaskAndThenExits() throws Exception {
        configure(1);
        JsonNode task;
        try (McpClient client = McpClient.approving(gearloop, "--tools", "everyday")) {
            task = client.value("schedule_create", TASK);
        }
        assertThat(task.has("warning")).isFalse();
        ProcessHandle first = gearloop.resident().orElseThrow();
        configure(2);
        await().atMost(Duration.ofMinutes(1)).until(() -> first.info().command().isEmpty());

        gearloop.value("schedule_update", Map.of("id", task.get("id"), "after_seconds", 4));

        await().atMost(Duration.ofMinutes(1)).until(() -> gearloop.resident().isEmpty());
        assertThat(gearloop.directory().resolve("input")).content().endsWith("Run the tests");
        assertThat(gearloop.hook("SessionStart").toString()).contains("All green");
    }

    @Test
    void chatThatEndsLeavesAHostForTheTaskThatWaits() throws Exception {
        configure(900);
        try (McpClient client = McpClient.approving(gearloop)) {
            client.value("schedule_create", TASK);
        }
        gearloop.run("stop");

        gearloop.feed("", "chat");

        assertThat(gearloop.resident()).isPresent();
    }
}
