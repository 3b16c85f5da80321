package dev.gearloop.connect.setup;

import static java.util.stream.Collectors.joining;

import dev.gearloop.connect.launch.Launch;
import dev.gearloop.connect.launch.ShellWords;
import dev.gearloop.support.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/** The set-up of each harness as text, for a user who makes the changes by hand. */
public record HarnessSetup(CodingAgent agent, Wiring wiring, Map<String, String> environment) {

    private static final String STANDING_INSTRUCTION = """
            Call Gearloop's session_context tool at the start of every session, and again with the
            user's prompt when the subject changes. Use Gearloop's other tools unasked, whenever
            their descriptions apply: above all, to store what the user states or corrects.
            """;
    private static final String NOT_AUTOMATIC = """
            Without --apply, which adds an adapter, conversations are not captured, and context arrives only when the model
            calls a tool. Scheduled tasks are delivered by gearloop serve or gearloop chat, not here.
            """;

    public String text() {
        return "gearloop connect " + agent.id() + " --apply does the whole set-up for you. By hand:\n\n"
                + switch (agent) {
                    case CLAUDE_CODE -> claudeCode();
                    case DSH -> dsh();
                    case OPENCODE -> opencode();
                    case CODEX -> "Afterwards: " + CodexTrust.HOW + ".\n\n" + files();
                    case GEMINI, PI -> files();
                };
    }

    private String claudeCode() {
        Edit settings = agent.edits(wiring, environment).get(1);
        return "1. Add the tools. The hooks bring the starting context, so the server leaves it out:\n\n"
                + "claude mcp add-json --scope user gearloop "
                + ShellWords.quoted(CodingAgent.claudeServer(wiring).toString()) + "\n\n2. Merge this into "
                + settings.file() + ", so that context is added and turns are captured:\n\n" + settings.add("");
    }

    private String files() {
        List<Edit> edits = agent.edits(wiring, environment);
        return IntStream.range(0, edits.size())
                .mapToObj(index -> (index + 1) + ". Put this into "
                        + edits.get(index).file() + ":\n\n" + edits.get(index).add(""))
                .collect(joining("\n"));
    }

    private String dsh() {
        Launch launch = wiring.launch();
        Path dshHome = agent.folder(environment);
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

                2. Add this to %s:

                %s
                %s""".formatted(
                        dshHome.resolve("cordis.patch.yml"),
                        json(launch.launcher()),
                        json(launch.arguments(
                                "mcp",
                                "--tools",
                                "everyday",
                                "--set",
                                "tasks.schedulePath=" + dshHome.resolve("storages/schedule.json"))),
                        json(launch.environment()),
                        dshHome.resolve("AGENTS.md"),
                        STANDING_INSTRUCTION,
                        NOT_AUTOMATIC);
    }

    private String opencode() {
        Launch launch = wiring.launch();
        ObjectNode file = Json.MAPPER.createObjectNode();
        file.putObject("mcp")
                .putObject("gearloop")
                .put("type", "local")
                .putPOJO("command", launch.command("mcp", "--tools", "everyday"))
                .putPOJO("environment", launch.environment());
        return "1. Merge this into ~/.config/opencode/opencode.json. In OpenCode 2, the entry goes under mcp.servers.\n\n"
                + file.toPrettyString()
                + "\n\n2. Add this to ~/.config/opencode/AGENTS.md:\n\n"
                + STANDING_INSTRUCTION + "\n" + NOT_AUTOMATIC;
    }

    // JSON's strings, lists and maps are also YAML's.
    private static String json(Object value) {
        return Json.MAPPER.writeValueAsString(value);
    }
}
