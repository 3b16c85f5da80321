package dev.gearloop.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What a plugin can do reaches the chat, MCP clients and other harnesses' hooks. */
class PluginReachIT extends ProgramFixture {
    @BeforeEach
    void installPlugin() throws IOException {
        gearloop.install(ShowcasePlugin.class, "showcase.jar");
    }

    private JsonNode toolEvent(String name, String tool) throws Exception {
        Map<String, Object> event = Map.of(
                "hook_event_name",
                name,
                "session_id",
                "one",
                "tool_name",
                tool,
                "tool_input",
                Map.of("path", "a"),
                "tool_response",
                Map.of("stdout", "A Zeppelin", "exit", 0));
        return gearloop.feed(Gearloop.JSON.writeValueAsString(event), "hook").json();
    }

    @Test
    void promptToolBecomesTheUsersTurnInTheChat() throws Exception {
        try (ModelServer model =
                new ModelServer(messages -> ModelServer.text("Heard " + messages.get(messages.size() - 1)))) {
            assertThat(model.behind(gearloop)
                            .feed("/explain git rebase depth=2\n", "chat")
                            .out())
                    .containsPattern("Heard .*\"user\".*Explain git rebase at depth 2");
        }
    }

    @Test
    void commandThatLeadsToAQuestionShowsItsReasonAndTakesTheAnswer() throws Exception {
        assertThat(gearloop.feed("/relay\nn\n/relay\ny\n", "chat").out())
                .containsSubsequence("This is risky\nAllow risky", "not approved", "Allow risky", "Risk taken");
    }

    @Test
    void promptToolIsAnMcpPrompt() throws Exception {
        try (McpClient client = new McpClient(gearloop)) {
            client.send("prompts/list", Map.of());
            assertThat(client.next().at("/result/prompts/0").toString())
                    .contains("explain", "{\"name\":\"topic\",\"required\":true}");
            client.send("prompts/get", Map.of("name", "explain", "arguments", Map.of("topic", "tea", "depth", "3")));
            assertThat(client.next().at("/result/messages/0/content/text").asString())
                    .isEqualTo("Explain tea at depth 3");
        }
    }

    @Test
    void otherToolsCannotBeRunAsPrompts() throws Exception {
        try (McpClient client = new McpClient(gearloop)) {
            client.send("prompts/get", Map.of("name", "risky"));
            assertThat(client.next().path("error").toString()).contains("-32602", "unknown prompt");
        }
    }

    @Test
    void clientThatListedPromptsHearsWhenTheyChange() throws Exception {
        try (McpClient client = new McpClient(gearloop)) {
            client.send("prompts/list", Map.of());
            client.next();
            Files.delete(gearloop.home().resolve("plugins/showcase.jar"));
            assertThat(List.of(client.next(), client.next()).toString()).contains("notifications/prompts/list_changed");
        }
    }

    @Test
    void attachmentsReachAnMcpClient() throws Exception {
        try (McpClient client = new McpClient(gearloop)) {
            JsonNode content = client.call("draw", Map.of()).path("content");
            assertThat(content.get(1).toString()).contains("\"image\"", "image/png", "AQID");
            assertThat(content.get(2).path("resource").toString()).contains("my%20data.csv", "a,(hidden)");
        }
    }

    @Test
    void attachmentsAreInTheJsonOfACall() throws Exception {
        assertThat(gearloop.run("call", "draw", "--json")
                        .json()
                        .at("/attachments/0/base64")
                        .asString())
                .isEqualTo("AQID");
    }

    @Test
    void harnessIsToldToDenyOrAskAndNeverToAllow() throws Exception {
        assertThat(toolEvent("PreToolUse", "Remove").toString())
                .contains("\"permissionDecision\":\"deny\"", "Not here");
        assertThat(toolEvent("PreToolUse", "List").toString())
                .contains("\"permissionDecision\":\"ask\"", "\"updatedInput\":{\"path\":\"a\",\"limit\":10}");
        assertThat(toolEvent("PreToolUse", "Read").isMissingNode()).isTrue();
    }

    @Test
    void callThatCannotBeCheckedIsDenied() throws Exception {
        Files.writeString(gearloop.home().resolve("config.json"), "{broken");
        assertThat(toolEvent("PreToolUse", "Read").toString()).contains("\"deny\"", "config.json");
    }

    @Test
    void harnessGetsAChangedResultInItsOwnShape() throws Exception {
        assertThat(toolEvent("PostToolUse", "Read")
                        .at("/hookSpecificOutput/updatedToolOutput/stdout")
                        .asString())
                .isEqualTo("A (hidden)");
    }

    @Test
    void resultIsWithheldFromTheHarnessWhenAfterToolFails() throws Exception {
        assertThat(toolEvent("PostToolUse", "Crash").toString())
                .contains("\"block\"", "withheld", "\"stdout\":\"\"")
                .doesNotContain("Zeppelin");
    }
}
