package dev.gearloop.connect.setup;

import static java.util.stream.Collectors.joining;

import dev.gearloop.connect.launch.Launch;
import dev.gearloop.connect.launch.ShellWords;
import dev.gearloop.support.Json;
import dev.gearloop.support.UserPaths;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.node.ObjectNode;

/** The configuration with which each harness uses Gearloop. */
public record HarnessSetup(Launch launch) {
    private static final String STANDING_INSTRUCTION = """
            Call Gearloop's session_context tool at the start of every session, and again with the
            user's prompt when the subject changes. Use Gearloop's other tools unasked, whenever
            their descriptions apply: above all, to store what the user states or corrects.
            """;
    private static final String NOT_AUTOMATIC = """
            Not automatic here: conversations are not captured, and context arrives only when the model
            calls a tool. Scheduled tasks are delivered by gearloop serve or gearloop chat, not here.
            """;

    public String claudeCode() {
        ObjectNode server = Json.MAPPER
                .createObjectNode()
                .put("type", "stdio")
                .put("command", launch.launcher())
                .putPOJO("args", launch.arguments("mcp", "--no-context"))
                .putPOJO("env", launch.environment());
        return "1. Add the tools. The hooks bring the starting context, so the server leaves it out:\n\n"
                + "claude mcp add-json --scope user gearloop " + ShellWords.quoted(server.toString()) + "\n\n"
                + "2. Merge this into ~/.claude/settings.json, so that context is added and turns are captured.\n"
                + "   To have guard rules check Claude Code's own tools, repeat the entry under PreToolUse.\n\n"
                + hooks("SessionStart", "UserPromptSubmit", "Stop", "SessionEnd") + "\n";
    }

    public String codex() {
        String variables = launch.environment().entrySet().stream()
                .map(variable -> variable.getKey() + " = " + json(variable.getValue()))
                .collect(joining("\n"));
        return """
                1. Add this to ~/.codex/config.toml:

                [mcp_servers.gearloop]
                command = %s
                args = %s
                startup_timeout_sec = 120

                [mcp_servers.gearloop.env]
                %s

                2. Merge this into ~/.codex/hooks.json, and trust the hooks when Codex asks. An older Codex
                also needs codex_hooks = true under [features] in config.toml.

                %s
                """.formatted(
                        json(launch.launcher()),
                        json(launch.arguments("mcp", "--no-context")),
                        variables,
                        hooks("SessionStart", "UserPromptSubmit", "Stop"));
    }

    public String dsh() {
        Path dshHome = UserPaths.resolve(Path.of(""), StringUtils.defaultIfBlank(System.getenv("DSH_HOME"), "~/.dsh"));
        return """
                1. Add this to %s. The setting has that harness's scheduled tasks backed up.

                - insert:
                    - id: mcp-gearloop
                      name: '@deepseek-ai/dsh-mcp-client'
                      config:
                        serverName: gearloop
                        transport: stdio
                        command: %s
                        args: %s
                        env: %s

                It withholds variables named like a key or a token, so add to env any that config.json names.

                2. Its hooks cannot write to the home folder, so add this to %s:

                %s
                %s""".formatted(
                        dshHome.resolve("cordis.patch.yml"),
                        json(launch.launcher()),
                        json(launch.arguments(
                                "mcp", "--set", "tasks.schedulePath=" + dshHome.resolve("storages/schedule.json"))),
                        json(launch.environment()),
                        dshHome.resolve("AGENTS.md"),
                        STANDING_INSTRUCTION,
                        NOT_AUTOMATIC);
    }

    public String opencode() {
        ObjectNode file = Json.MAPPER.createObjectNode();
        file.putObject("mcp")
                .putObject("gearloop")
                .put("type", "local")
                .putPOJO("command", launch.command("mcp"))
                .putPOJO("environment", launch.environment());
        return "1. Merge this into ~/.config/opencode/opencode.json. In OpenCode 2, the entry goes under mcp.servers.\n\n"
                + file.toPrettyString()
                + "\n\n2. It has no command hooks, so add this to ~/.config/opencode/AGENTS.md:\n\n"
                + STANDING_INSTRUCTION + "\n" + NOT_AUTOMATIC;
    }

    private String hooks(String... events) {
        String command = Stream.concat(
                        launch.environment().entrySet().stream()
                                .map(variable -> variable.getKey() + "=" + ShellWords.quoted(variable.getValue())),
                        launch.command("hook").stream().map(ShellWords::quoted))
                .collect(joining(" "));
        ObjectNode file = Json.MAPPER.createObjectNode();
        for (String event : events) {
            file.withObjectProperty("hooks")
                    .putArray(event)
                    .addObject()
                    .putArray("hooks")
                    .addObject()
                    .put("type", "command")
                    .put("command", command)
                    .put("timeout", 30);
        }
        return file.toPrettyString();
    }

    // JSON's strings, lists and maps are also YAML's, and its strings and lists TOML's.
    private static String json(Object value) {
        return Json.MAPPER.writeValueAsString(value);
    }
}
