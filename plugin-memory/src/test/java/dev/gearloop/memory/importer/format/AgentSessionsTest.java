package dev.gearloop.memory.importer.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.sqlite.JDBC;

/** The tests in {@code e2e/agents} import files that the real programs wrote. These add the rarer rows. */
class AgentSessionsTest extends MemoryFixture {
    private static final String CODEX = """
            {"timestamp":"2026-08-01T10:00:00.000Z","type":"session_meta","payload":{"id":"s","cwd":"SHOP","thread_source":"user"}}
            {"timestamp":"2026-08-01T10:00:01.000Z","type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"Noise"}]}}
            {"timestamp":"2026-08-01T10:00:02.000Z","type":"event_msg","payload":{"type":"item_completed","item":{"type":"UserMessage","id":"1","content":[{"type":"text","text":"Use pnpm"}]}}}
            {"timestamp":"2026-08-01T10:00:02.000Z","type":"event_msg","payload":{"type":"user_message","message":"Use pnpm"}}
            {"timestamp":"2026-08-01T10:00:03.000Z","type":"event_msg","payload":{"type":"item_completed","item":{"type":"CommandExecution","id":"2","stdout":"Noise \uFFFD"}}}
            {"timestamp":"2026-08-01T10:00:04.000Z","type":"event_msg","payload":{"type":"item_completed","item":{"type":"AgentMessage","id":"3","content":[{"type":"Text","text":"Will do"}]}}}
            {"timestamp":"2026-08-01T10:00:05.000Z","type":"event_msg","payload":{"type":"user_message","message":"Undone"}}
            {"timestamp":"2026-08-01T10:00:06.000Z","type":"event_msg","payload":{"type":"thread_rolled_back","num_turns":1}}
            """;
    private static final String GEMINI = """
            {"sessionId":"s","projectHash":"ab12","kind":"main"}
            {"id":"0","timestamp":"2026-08-01T10:00:00.000Z","type":"user","content":[{"text":"<session_context>Noise</session_context>"}]}
            {"id":"1","timestamp":"2026-08-01T10:00:01.000Z","type":"user","content":[{"text":"Use pnpm"},{"text":"<hook_context>Noise</hook_context>"},{"text":"--- Content from referenced files ---"},{"text":"Noise"}]}
            {"$set":{"lastUpdated":"2026-08-01T10:00:01.000Z"}}
            {"id":"2","timestamp":"2026-08-01T10:00:02.000Z","type":"gemini","content":"Will"}
            {"id":"2","timestamp":"2026-08-01T10:00:02.000Z","type":"gemini","content":"Will do"}
            {"id":"3","timestamp":"2026-08-01T10:00:03.000Z","type":"user","content":[{"functionResponse":{"response":{"output":"Noise"}}}]}
            {"id":"4","timestamp":"2026-08-01T10:00:04.000Z","type":"info","content":"Noise"}
            {"id":"5","timestamp":"2026-08-01T10:00:05.000Z","type":"user","content":[{"text":"Undone"}]}
            {"$rewindTo":"5"}
            """;

    private Path session(String name, String rows) throws IOException {
        return write(name, rows.replace("SHOP", folder.resolve("shop").toString()));
    }

    private void assertOnlyTheConversationIsInTheShop() {
        assertThat(search(main, "")).isEmpty();
        assertThat(in(folder.resolve("shop"))
                        .value("memory_search", Map.of("query", ""))
                        .path("hits"))
                .extracting(hit ->
                        hit.path("speaker").asString() + ": " + hit.path("text").asString())
                .containsExactlyInAnyOrder("User: Use pnpm", "Assistant: Will do");
    }

    @Test
    void codexFolderGivesOnlyWhatWasSaid() throws IOException {
        session("codex/sessions/2026/08/01/rollout-a.jsonl", CODEX);
        session(
                "codex/sessions/2026/08/01/rollout-b.jsonl",
                CODEX.replace("\"user\"}}", "\"subagent\"}}").replace("pnpm", "Noise"));
        write("codex/history.jsonl", "{\"session_id\":\"s\",\"ts\":1785578400,\"text\":\"Use pnpm\"}");

        assertThat(importText(folder.resolve("codex")))
                .contains("rollout-b.jsonl: it is a subagent's", "history.jsonl: it only repeats")
                .doesNotContain("could not");
        assertOnlyTheConversationIsInTheShop();
    }

    @Test
    void geminiSessionGoesToTheFolderBesideIt() throws IOException {
        session("gemini/tmp/shop/.project_root", "SHOP");
        importFrom(session("gemini/tmp/shop/chats/session-a.jsonl", GEMINI));
        assertOnlyTheConversationIsInTheShop();
    }

    @Test
    void olderGeminiSessionIsOneObject() throws IOException {
        session("gemini/projects.json", "{\n\"projects\": {\"SHOP\": \"shop\"}}");
        session("gemini/tmp/shop/chats/session-a.json", """
                {
                  "sessionId": "s", "projectHash": "ab12",
                  "messages": [{"id":"1","type":"user","content":"Use pnpm"}, {"id":"2","type":"gemini","content":"Will do"}]
                }""");
        importFrom(folder.resolve("gemini/tmp"));
        assertOnlyTheConversationIsInTheShop();
    }

    @Test
    void sessionOfAnUnknownFolderIsRefusedWhereARuleMayCoverIt() throws IOException {
        stub.restartWith("memory.workspaceRules", "[{\"folder\":\"employer\",\"mode\":\"off\"}]");
        assertThat(importText(session("session-a.jsonl", GEMINI)))
                .contains("Nothing could be imported", "import it from that folder");
    }

    @Test
    void sessionOfAFolderThatIsOffStaysOut() throws IOException {
        stub.restartWith("memory.workspaceRules", "[{\"folder\":\"shop\",\"mode\":\"off\"}]");
        assertThat(importText(session("rollout.jsonl", CODEX))).contains("Imported 0", "memory is off");
        assertThat(everythingIn(stub.home())).doesNotContain("pnpm");
    }

    @Test
    void piSessionGivesTheBranchThatWasKept() throws IOException {
        importFrom(session("a.jsonl", """
                {"type":"session","version":3,"id":"s","timestamp":"2026-08-01T10:00:00.000Z","cwd":"SHOP"}
                {"type":"model_change","id":"a","parentId":null}
                {"type":"message","id":"b","parentId":"a","message":{"role":"user","content":[{"type":"text","text":"<skill name=\\"x\\">Noise</skill>\\n\\nUse pnpm"}]}}
                {"type":"message","id":"c","parentId":"b","message":{"role":"assistant","content":[{"type":"text","text":"Abandoned"}]}}
                {"type":"custom_message","id":"d","parentId":"b","content":"Noise"}
                {"type":"message","id":"e","parentId":"d","message":{"role":"toolResult","content":[{"type":"text","text":"Noise"}]}}
                {"type":"message","id":"f","parentId":"e","message":{"role":"assistant","content":[{"type":"thinking","thinking":"Noise"},{"type":"text","text":"Will do"}]}}
                """));
        assertOnlyTheConversationIsInTheShop();
    }

    @Test
    void opencodeDatabaseIsReadWhileItIsOpen() throws Exception {
        Path file = Files.createDirectories(folder.resolve("my data?")).resolve("opencode.db");
        try (Connection database = JDBC.createConnection(JDBC.PREFIX + file.toUri(), new Properties());
                Statement statement = database.createStatement()) {
            statement.executeUpdate("""
                    PRAGMA journal_mode=WAL;
                    CREATE TABLE session (id, directory, parent_id);
                    CREATE TABLE message (id, session_id, time_created, data);
                    CREATE TABLE part (id, message_id, data);
                    INSERT INTO session VALUES ('s', 'SHOP', NULL), ('child', 'SHOP', 's');
                    INSERT INTO message VALUES ('1', 's', 1, '{"role":"user","summary":{"diffs":[]}}'), ('2', 's', 2, '{"role":"assistant"}'),
                      ('3', 's', 3, '{"role":"assistant","summary":true}'), ('4', 'child', 4, '{"role":"user"}');
                    INSERT INTO part VALUES ('a', '1', '{"type":"text","text":"\\"Use pnpm\\""}'), ('b', '1', '{"type":"text","text":"Noise","synthetic":true}'),
                      ('c', '2', '{"type":"reasoning","text":"Noise"}'), ('d', '2', '{"type":"text","text":"Will do"}'),
                      ('e', '3', '{"type":"text","text":"Noise"}'), ('f', '4', '{"type":"text","text":"Noise"}');
                    """.replace("SHOP", folder.resolve("shop").toString()));
            importFrom(file.getParent());
        }
        assertOnlyTheConversationIsInTheShop();
    }

    @Test
    void turnThatAHookCapturedIsSkipped() throws IOException {
        stub.session("s", folder.resolve("shop")).endTurn("Use pnpm", "Looking. Will do");
        assertThat(importText(session("rollout.jsonl", CODEX))).startsWith("Imported 0, skipped 2");
    }

    @Test
    void otherTurnWithTheSamePromptKeepsItsReply() throws IOException {
        stub.session("s", folder.resolve("shop")).endTurn("Use pnpm", "It is installed");
        assertThat(importText(session("rollout.jsonl", CODEX))).startsWith("Imported 1, skipped 1");
    }
}
