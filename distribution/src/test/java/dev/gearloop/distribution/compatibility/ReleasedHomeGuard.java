package dev.gearloop.distribution.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.distribution.Gearloop;
import dev.gearloop.distribution.McpClient;
import dev.gearloop.distribution.ModelServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A home that the release has just written shows the same through today's program as through its own. */
class ReleasedHomeGuard {
    @TempDir
    static Path folder;

    private static Gearloop released;
    private static Gearloop today;

    @BeforeAll
    static void writeAHomeWithTheRelease() throws Exception {
        released = Gearloop.in(folder, "home").installedIn(Release.INSTALLATION);
        Files.writeString(Files.createDirectories(released.home()).resolve("config.json"), """
                {"memory": {"workspaceRules": [{"folder": "employer", "mode": "local"}]}}""");
        writeMemory();
        inFolder(released, "employer").value("memory_remember", Map.of("text", "Zeppelin ships in May"));
        writeTasks();
        released.value("workspace_remember", Map.of("key", "step", "value", "one"));
        try (ModelServer model = new ModelServer(messages -> ModelServer.text("Noted"))) {
            model.behind(released)
                    .with("GEARLOOP_MEMORY_MAX_MODEL_CALLS_PER_DAY", "0")
                    .feed("The warehouse opens at dawn\n", "chat", "--session", "main");
        }
        released.hook("UserPromptSubmit", "prompt", "A prompt that waits for its reply");
        released.awaitTicks();
        today = released.installedIn(Gearloop.INSTALLATION);
    }

    private static void writeMemory() throws Exception {
        try (McpClient client = new McpClient(released)) {
            JsonNode old = client.value("memory_remember", Map.of("text", "We deploy on Fridays"));
            client.value(
                    "memory_remember",
                    Map.of("text", "We deploy on Mondays", "supersedes", old.get("id"), "pinned", true));
            client.value("memory_remember", Map.of("text", "Release:\n\n```\nmake\n```", "layer", "procedural"));
            client.value("memory_remember", Map.of("text", "Zürich 部署", "scope", "global"));
            JsonNode unwanted = client.value("memory_remember", Map.of("text", "The code is on the fridge"));
            client.value("memory_forget", Map.of("id", unwanted.get("id")));
            client.value("memory_working", Map.of("text", "Port the lexer"));
        }
    }

    private static void writeTasks() throws Exception {
        released.value("schedule_create", Map.of("title", "News", "prompt", "Read", "daily", Map.of("time", "9:00")));
        released.value("schedule_create", Map.of("title", "Renewal", "prompt", "Renew", "at", "2099-01-01T00:00Z"));
        JsonNode old =
                released.value("schedule_create", Map.of("title", "Old", "prompt", "Poll", "every_seconds", 600));
        released.value("schedule_delete", Map.of("id", old.get("id")));
        released.value("memory_tasks", Map.of("action", "pause", "title", "Renewal"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            project  | memory_search    | {"query":"","scope":"all","limit":200} | dawn
            project  | memory_search    | {"query":"deploy"}                     | Mondays
            employer | memory_search    | {"query":"zeppelin"}                   | May
            project  | memory_working   | {}                                     | lexer
            project  | memory_map       | {"view":"store"}                       | "waiting":1
            project  | memory_workspace | {}                                     | project
            project  | schedule_list    | {}                                     | Renewal
            project  | memory_tasks     | {}                                     | deleted
            project  | workspace_recall | {}                                     | one
            """)
    void toolShowsTheSame(String directory, String tool, String arguments, String expected) throws Exception {
        JsonNode input = Gearloop.JSON.readTree(arguments);
        JsonNode before = inFolder(released, directory).value(tool, input);

        JsonNode now = inFolder(today, directory).value(tool, input);

        assertThat(before.toString()).contains(expected);
        assertThat(JsonFields.values(now))
                .containsAll(JsonFields.values(before).stream()
                        .filter(value -> !isProse(value))
                        .toList());
    }

    @Test
    void correctionKeepsItsHistory() throws Exception {
        JsonNode id = today.value("memory_search", Map.of("query", "deploy")).at("/hits/0/id");

        assertThat(today.value("memory_get", Map.of("id", id))
                        .at("/history/0/text")
                        .asString())
                .isEqualTo("We deploy on Fridays");
    }

    @Test
    void conversationResumes() throws Exception {
        Gearloop.Run chat = copyOfTheHome("resumed").feed("", "chat", "--session", "main");

        assertThat(chat.out()).containsSubsequence("The warehouse opens at dawn", "Noted");
        assertThat(chat.err()).isEmpty();
    }

    @Test
    void turnThatAHookBeganIsCaptured() throws Exception {
        Gearloop upgraded = copyOfTheHome("hooked");

        upgraded.hook("Stop", "last_assistant_message", "Its reply");
        upgraded.awaitTicks();

        assertThat(upgraded.everyEntry()).containsSubsequence("A prompt that waits for its reply", "Its reply");
    }

    @Test
    void lostTaskIsRestoredUnasked() throws Exception {
        Gearloop upgraded = copyOfTheHome("restored");
        Files.delete(upgraded.home().resolve("storages/schedule.json"));

        upgraded.feed("", "chat");

        assertThat(upgraded.value("schedule_list", Map.of()).findValuesAsString("title"))
                .containsExactly("News");
    }

    @Test
    void idleWorkFindsNothingDamaged() throws Exception {
        Gearloop upgraded = copyOfTheHome("ticked");

        assertThat(upgraded.run("tick")).isEqualTo(new Gearloop.Run(0, "", ""));
        assertThat(upgraded.home().resolve("logs/memory.log")).content().doesNotContain("WARNING", "ERROR");
        assertThat(upgraded.value("memory_status", Map.of()).path("problems").toString())
                .doesNotContain("damaged");
    }

    // Texts for people may change between releases.
    private static boolean isProse(String value) {
        return value.matches("(?s)\\S*\\.(reason|waitingBecause|schedule) = .*");
    }

    private static Gearloop inFolder(Gearloop program, String name) throws IOException {
        return new Gearloop(
                program.launcher(),
                program.home(),
                Files.createDirectories(folder.resolve(name)),
                program.environment());
    }

    private static Gearloop copyOfTheHome(String name) throws IOException {
        PathUtils.copyDirectory(released.home(), folder.resolve(name));
        return Gearloop.in(folder, name);
    }
}
