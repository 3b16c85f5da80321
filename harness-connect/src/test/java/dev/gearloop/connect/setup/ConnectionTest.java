package dev.gearloop.connect.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gearloop.connect.hook.HookTraces;
import dev.gearloop.connect.launch.Launch;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConnectionTest {
    private static final String JSON =
            "// Mine\n{\n\t\"hooks\": {\n\t\t\"Stop\": [{\"hooks\": [{\"command\": \"say done\"}]}] // keep\n\t},\n}\n";
    private static final Map<String, String> USERS_FILES = Map.of(
            "settings.json",
            JSON,
            "hooks.json",
            JSON,
            ".gemini/settings.json",
            JSON,
            "opencode/opencode.jsonc",
            JSON,
            "config.toml",
            "# Mine\nmodel = \"m\"\n\n[mcp_servers.other]\nargs = [\n  \"a\",\n]\n# The end\n",
            "cordis.patch.yml",
            "# Mine\n- id: web\n  disabled: !!js true\n");

    @TempDir
    Path folder;

    private Connection connection(CodingAgent agent, String launcher, boolean checksCalls, String... options) {
        Map<String, String> environment = Stream.of(
                        "CLAUDE_CONFIG_DIR",
                        "CODEX_HOME",
                        "GEMINI_CLI_HOME",
                        "XDG_CONFIG_HOME",
                        "PI_CODING_AGENT_DIR",
                        "DSH_HOME")
                .collect(Collectors.toMap(name -> name, name -> folder.toString()));
        return new Connection(
                agent,
                new Wiring(
                        new Launch(launcher, List.of(options), Map.of("GEARLOOP_HOME", "/it's \"home\"")),
                        List.of(),
                        checksCalls,
                        false,
                        Set.of()),
                environment);
    }

    private Connection connection(CodingAgent agent) {
        return connection(agent, "/opt/bin/gearloop", false);
    }

    private Map<String, String> files() throws IOException {
        Map<String, String> files = new HashMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(folder.relativize(file).toString(), Files.readString(file));
            }
        }
        return files;
    }

    private String health(Connection connection) {
        StringBuilder lines = new StringBuilder();
        connection.checkHealth(
                new HookTraces(folder),
                (severity, line) -> lines.append(severity).append(' ').append(line));
        return lines.toString();
    }

    @ParameterizedTest
    @EnumSource
    void applyingTwiceChangesNothingAndRemovingLeavesTheUsersFilesAsTheyWere(CodingAgent agent) throws IOException {
        for (Map.Entry<String, String> file : USERS_FILES.entrySet()) {
            DurableFiles.replace(folder.resolve(file.getKey()), file.getValue().getBytes(UTF_8));
        }
        connection(agent).apply();
        Map<String, String> connected = files();
        assertThat(connected).isNotEqualTo(USERS_FILES);
        assertThat(connection(agent).apply().get(0)).contains("nothing is changed");
        assertThat(files()).isEqualTo(connected);
        connection(agent).remove();
        assertThat(files()).isEqualTo(USERS_FILES);
    }

    @ParameterizedTest
    @EnumSource
    void movedInstallationReplacesTheOldEntries(CodingAgent agent) throws IOException {
        connection(agent, "/old place/gearloop", true).apply();
        connection(agent).apply();
        assertThat(files().toString()).doesNotContain("old place");
        connection(agent).remove();
        assertThat(files()).isEmpty();
    }

    @Test
    void fileThatCannotBeParsedLeavesAllAlone() throws IOException {
        Files.writeString(folder.resolve("hooks.json"), "{\"hooks\": ");
        assertThatThrownBy(connection(CodingAgent.CODEX)::apply)
                .hasMessageContaining("hooks.json")
                .hasMessageContaining("line 1");
        assertThat(files()).containsOnlyKeys("hooks.json");
    }

    @Test
    void linkStaysALink() throws IOException {
        Path real = Files.writeString(folder.resolve("dotfile"), "{}");
        Files.createSymbolicLink(folder.resolve("settings.json"), real);
        connection(CodingAgent.CLAUDE_CODE).apply();
        assertThat(real).content().contains("UserPromptSubmit");
    }

    @Test
    void toolCallsHaveAHookOnlyWhileAPluginChecksThem() throws IOException {
        connection(CodingAgent.GEMINI).apply();
        assertThat(files().toString()).doesNotContain("BeforeTool");
        Connection guarded = connection(CodingAgent.GEMINI, "/opt/bin/gearloop", true);
        assertThat(health(guarded)).contains("WARNING", "may go unchecked");
        guarded.apply();
        assertThat(files().toString()).contains("BeforeTool");
    }

    @Test
    void codexUserIsToldToTrustTheHooks() throws IOException {
        assertThat(connection(CodingAgent.CODEX).apply().toString()).contains("Trust all and continue");
        assertThat(health(connection(CodingAgent.CODEX))).contains("WARNING", "not trusted");
    }

    @Test
    void commentsInsideAnEarlierEntryStay() throws IOException {
        Path toml = Files.writeString(
                folder.resolve("config.toml"),
                "[mcp_servers.gearloop] # ours\n# ticket 42\ncommand = \"a#b\" # old\nenabled = true\n");
        connection(CodingAgent.CODEX).apply();
        assertThat(toml)
                .content()
                .contains("# ours", "# ticket 42", "# old", "enabled = true")
                .doesNotContain("#b");
    }

    @Test
    void usersOwnCommandAroundOurHookStaysAndGetsNoSecond() throws IOException {
        Path hooks = Files.writeString(
                folder.resolve("hooks.json"),
                "{\"hooks\":{\"Stop\":[{\"hooks\":[{\"command\":\"gearloop hook && backup\"}]}]}}");
        connection(CodingAgent.CODEX).apply();
        assertThat(Json.MAPPER.readTree(hooks).at("/hooks/Stop").findValuesAsString("command"))
                .containsExactly("gearloop hook && backup");
    }

    @Test
    void guardedSetUpWithOptionsIsHealthy() throws IOException {
        connection(CodingAgent.CLAUDE_CODE, "/opt/bin/gearloop", true, "--set", "host.maxSteps=9")
                .apply();

        assertThat(health(connection(CodingAgent.CLAUDE_CODE, "/opt/bin/gearloop", true)))
                .startsWith("OK");
    }

    @Test
    void yamlFileKeepsItsWindowsLineEnds() throws IOException {
        Path patch = Files.writeString(folder.resolve("cordis.patch.yml"), "# Mine\r\n- id: web\r\n");

        connection(CodingAgent.DSH).apply();

        assertThat(patch).content().contains("Gearloop's part").doesNotContainPattern("(?<!\r)\n");
    }
}
