package dev.gearloop.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class McpIT extends ProgramFixture {

    @Test
    void badMessagesAreAnsweredAndTheServerGoesOn() throws Exception {
        try (McpClient client = new McpClient(gearloop)) {
            client.line("{not json");
            assertThat(client.next().at("/error/code").asInt()).isEqualTo(-32700);
            client.send("resources/list", Map.of());
            assertThat(client.next().at("/error/code").asInt()).isEqualTo(-32601);
            assertThat(client.value("memory_status", Map.of()).path("healthy").asBoolean())
                    .isTrue();
        }
    }

    @Test
    void everyCallOfABurstIsFinishedAfterTheEndOfInput() throws Exception {
        NoisyPlugin.dropInto(gearloop);
        try (McpClient client = new McpClient(gearloop)) {
            Set<Integer> open = new HashSet<>();
            for (int call = 0; call < 100; call++) {
                open.add(client.start("memory_remember", Map.of("text", "Note " + call)));
                open.add(client.start("shout", Map.of("millis", 200)));
            }
            client.endInput();

            for (JsonNode reply = client.next(); !reply.isMissingNode(); reply = client.next()) {
                assertThat(reply.at("/result/isError").asBoolean(true))
                        .as(reply.toString())
                        .isFalse();
                assertThat(open.remove(reply.path("id").asInt())).isTrue();
            }
            assertThat(open).isEmpty();
        }
        assertThat(gearloop.everyEntry()).hasSize(100);
        assertThat(Gearloop.tool(gearloop.home().resolve("memory"), "git", "status", "--porcelain"))
                .isEmpty();
    }

    @Test
    void droppedJarIsAnnounced() throws Exception {
        try (McpClient client = new McpClient(gearloop)) {
            NoisyPlugin.dropInto(gearloop);
            assertThat(client.next().path("method").asString()).isEqualTo("notifications/tools/list_changed");
            assertThat(client.value("shout", Map.of("a", 1)).path("a").asInt()).isEqualTo(1);
        }
    }

    @Test
    void cancellationReachesItsTool() throws Exception {
        NoisyPlugin.dropInto(gearloop);
        try (McpClient client = new McpClient(gearloop)) {
            int id = client.start("hang", Map.of());
            assertThat(client.next().path("params").toString()).contains("\"progress\":1", "waiting");
            client.line("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":" + id
                    + "}}");

            await().untilAsserted(() ->
                    assertThat(gearloop.directory().resolve("cancelled")).hasContent("true"));
            assertThat(client.value("shout", Map.of("a", 1)).path("a").asInt()).isEqualTo(1);
        }
    }

    @Test
    void startingContextIsOfferedUnlessHooksGiveIt() throws Exception {
        gearloop.value("memory_remember", Map.of("text", "Tea at four"));
        try (McpClient client = new McpClient(gearloop);
                McpClient besideHooks = new McpClient(gearloop, "--no-context")) {
            assertThat(client.greeting.path("instructions").asString()).contains("Tea at four");
            assertThat(client.value("session_context", Map.of()).toString()).contains("Tea at four");
            assertThat(besideHooks.greeting.has("instructions")).isFalse();
        }
    }

    @Test
    void nothingCanBeScheduled() throws Exception {
        gearloop.value("schedule_create", Map.of("title", "Lost", "prompt", "Do it", "every_seconds", 600));
        Files.delete(gearloop.home().resolve("storages/schedule.json"));
        try (McpClient client = new McpClient(gearloop)) {
            client.start("schedule_create", Map.of());
            assertThat(client.next().path("error").toString()).contains("-32602", "Unknown tool");
            assertThat(client.value("memory_tasks", Map.of("action", "restore"))
                            .path("error")
                            .asString())
                    .contains("Nothing can deliver");
        }
    }

    @Test
    void hintThatAToolDoesNotGiveIsLeftOut() throws Exception {
        NoisyPlugin.dropInto(gearloop);
        try (McpClient client = new McpClient(gearloop)) {
            client.send("tools/list", Map.of());
            assertThat(client.next().at("/result/tools"))
                    .filteredOn(tool -> tool.path("name").asString().equals("shout"))
                    .singleElement()
                    .satisfies(tool -> assertThat(tool.path("annotations").propertyNames())
                            .containsExactlyInAnyOrder("readOnlyHint", "idempotentHint"));
        }
    }

    @Test
    void everydayToolsAreFewAndShort() throws Exception {
        try (McpClient client = new McpClient(gearloop, "--tools", "everyday")) {
            client.send("tools/list", Map.of());
            JsonNode tools = client.next().at("/result/tools");
            assertThat(tools.toString())
                    .contains("memory_remember", "memory_search", "session_context")
                    .doesNotContain("memory_export")
                    .hasSizeLessThanOrEqualTo(4_000);
        }
    }

    @Test
    void serverInTheHomeFolderRemembersGloballyUnlessItIsGivenAWorkspace() throws Exception {
        Gearloop desktop = new Gearloop(gearloop.launcher(), gearloop.home(), folder, gearloop.environment());
        try (McpClient homeless = new McpClient(desktop);
                McpClient placed = new McpClient(desktop, "--workspace", "project")) {
            assertThat(homeless.value("memory_remember", Map.of("text", "Tea at four"))
                            .path("scope")
                            .asString())
                    .isEqualTo("global");
            placed.value("memory_remember", Map.of("text", "We deploy on Fridays"));
        }
        assertThat(gearloop.run("call", "memory_search", "query=", "scope=workspace")
                        .out())
                .contains("Fridays");
    }

    @Test
    void mapShowsWhatTheHooksGave() throws Exception {
        gearloop.value("memory_remember", Map.of("text", "Tea at four"));
        gearloop.hook("SessionStart");
        try (McpClient client = new McpClient(gearloop, "--no-context")) {
            assertThat(client.value("memory_map", Map.of("view", "session"))
                            .at("/session/injected")
                            .toString())
                    .contains("Tea at four");
        }
    }
}
