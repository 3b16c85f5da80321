package dev.gearloop.connect.setup;

import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.support.Json;
import dev.gearloop.support.JsonText;
import dev.gearloop.support.UserPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** The harnesses that can be connected, where each keeps its settings, and what goes there. */
public enum CodingAgent {
    CLAUDE_CODE("claude-code", "Claude Code"),
    CODEX("codex", "Codex"),
    GEMINI("gemini", "Gemini CLI"),
    OPENCODE("opencode", "opencode"),
    PI("pi", "pi"),
    DSH("dsh", "DeepSeek Harness");

    private static final int HOOK_SECONDS = 30;
    private static final List<String> MCP_SERVER = List.of("mcpServers", "gearloop");
    private static final String TOOL_PREFIX = "mcp__gearloop__";

    private final String id;
    private final String title;

    CodingAgent(String id, String title) {
        this.id = id;
        this.title = title;
    }

    public static Optional<CodingAgent> named(String id) {
        return Stream.of(values())
                .filter(agent -> agent.id.equalsIgnoreCase(id))
                .findFirst();
    }

    public String id() {
        return id;
    }

    public String title() {
        return title;
    }

    /** Returns the folder of this user's settings. */
    Path folder(Map<String, String> environment) {
        return switch (this) {
            case CLAUDE_CODE -> place(environment, "CLAUDE_CONFIG_DIR", "~/.claude");
            case CODEX -> place(environment, "CODEX_HOME", "~/.codex");
            case GEMINI -> place(environment, "GEMINI_CLI_HOME", "~").resolve(".gemini");
            case OPENCODE -> place(environment, "XDG_CONFIG_HOME", "~/.config").resolve("opencode");
            case PI -> place(environment, "PI_CODING_AGENT_DIR", "~/.pi/agent");
            case DSH -> place(environment, "DSH_HOME", "~/.dsh");
        };
    }

    /** Returns the file or the folder in which it keeps this user's sessions, if memory can import those. */
    Optional<Path> history(Map<String, String> environment) {
        Path folder = folder(environment);
        return switch (this) {
            case CLAUDE_CODE -> Optional.of(folder.resolve("projects"));
            case CODEX, PI -> Optional.of(folder.resolve("sessions"));
            case GEMINI -> Optional.of(folder.resolve("tmp"));
            case OPENCODE ->
                Optional.of(
                        place(environment, "XDG_DATA_HOME", "~/.local/share").resolve("opencode/opencode.db"));
            case DSH -> Optional.empty();
        };
    }

    List<Edit> edits(Wiring wiring, Map<String, String> environment) {
        Path folder = folder(environment);
        return switch (this) {
            case CLAUDE_CODE -> claudeCode(wiring, folder, place(environment, "CLAUDE_CONFIG_DIR", "~"));
            case CODEX -> codex(wiring, folder);
            case GEMINI -> gemini(wiring, folder);
            case OPENCODE -> opencode(wiring, folder);
            case PI -> List.of(new Adapter(folder.resolve("extensions/gearloop.ts"), id, wiring));
            case DSH -> dsh(wiring, folder);
        };
    }

    static ObjectNode claudeServer(Wiring wiring) {
        return Json.MAPPER
                .createObjectNode()
                .put("type", "stdio")
                .setAll(wiring.server())
                .put("alwaysLoad", true);
    }

    private List<Edit> claudeCode(Wiring wiring, Path folder, Path serversFolder) {
        // The hook before our own tools tells the server whether a subagent calls.
        HookEntries hooks =
                hooks(wiring).with("PreToolUse", TOOL_PREFIX + ".*").aroundTools(wiring, "PreToolUse", "PostToolUse");
        JsonEdit.Names allowed = new JsonEdit.Names(
                List.of("permissions", "allow"),
                TOOL_PREFIX,
                wiring.tools().stream().map(ToolDescriptor::name).toList());
        return List.of(
                new JsonEdit(
                        serversFolder.resolve(".claude.json"),
                        "the MCP server",
                        new JsonEdit.Server(MCP_SERVER, claudeServer(wiring))),
                new JsonEdit(
                        folder.resolve("settings.json"),
                        "the hooks, and permission for the everyday tools",
                        hooks,
                        allowed));
    }

    private List<Edit> codex(Wiring wiring, Path folder) {
        // A turn waits only for a server that is required, and a server gets only the variables that are named.
        ObjectNode server = wiring.server().put("required", true).put("startup_timeout_sec", 120);
        wiring.variables().forEach(name -> server.withArrayProperty("env_vars").add(name));
        return List.of(
                new TomlServer(folder.resolve("config.toml"), server),
                new JsonEdit(
                        folder.resolve("hooks.json"),
                        "the hooks",
                        hooks(wiring).aroundTools(wiring, "PreToolUse", "PostToolUse")));
    }

    private List<Edit> gemini(Wiring wiring, Path folder) {
        HookEntries hooks = HookEntries.of(
                        wiring.hookLaunch(id).commandLine("hook"),
                        HOOK_SECONDS * 1000,
                        "SessionStart",
                        "BeforeAgent",
                        "AfterAgent",
                        "SessionEnd")
                .aroundTools(wiring, "BeforeTool", "AfterTool");
        return List.of(new JsonEdit(
                folder.resolve("settings.json"),
                "the MCP server and the hooks",
                new JsonEdit.Server(MCP_SERVER, wiring.server().put("trust", true)),
                hooks));
    }

    private List<Edit> opencode(Wiring wiring, Path folder) {
        ObjectNode server = Json.MAPPER.createObjectNode().put("type", "local");
        wiring.mcpArguments()
                .forEach(server.putArray("command").add(wiring.launch().launcher())::add);
        server.set("environment", Json.MAPPER.valueToTree(wiring.launch().environment()));
        JsonEdit.Server entry = new JsonEdit.Server(List.of("mcp", "gearloop"), server);
        Path plain = folder.resolve("opencode.json");
        Path commented = folder.resolve("opencode.jsonc");
        return List.of(
                new JsonEdit(
                        Files.exists(commented) && (!Files.exists(plain) || hasOurServer(commented))
                                ? commented
                                : plain,
                        "the MCP server",
                        entry),
                new Adapter(folder.resolve("plugins/gearloop.js"), id, wiring));
    }

    private List<Edit> dsh(Wiring wiring, Path folder) {
        ObjectNode server =
                Json.MAPPER.createObjectNode().put("id", "mcp-gearloop").put("name", "@deepseek-ai/dsh-mcp-client");
        ObjectNode config = server.putObject("config")
                .put("serverName", "gearloop")
                .put("transport", "stdio")
                .setAll(wiring.server());
        config.withArrayProperty("args")
                .add("--set")
                .add("tasks.schedulePath=" + folder.resolve("storages/schedule.json"));
        Path adapter = folder.resolve("gearloop.mjs");
        ObjectNode plugin = Json.MAPPER
                .createObjectNode()
                .put("id", "gearloop-adapter")
                .put("name", adapter.toUri().toString());
        return List.of(
                new Adapter(adapter, id, wiring),
                new YamlPatch(folder.resolve("cordis.patch.yml"), List.of(server, plugin)));
    }

    private HookEntries hooks(Wiring wiring) {
        return HookEntries.of(
                wiring.hookLaunch(id).commandLine("hook"),
                HOOK_SECONDS,
                "SessionStart",
                "UserPromptSubmit",
                "Stop",
                "SessionEnd");
    }

    private static Path place(Map<String, String> environment, String variable, String usual) {
        return UserPaths.resolve(Path.of(""), StringUtils.defaultIfBlank(environment.get(variable), usual))
                .toAbsolutePath();
    }

    private static boolean hasOurServer(Path file) {
        try {
            return !new JsonText(StringUtils.stripStart(Files.readString(file), "\uFEFF"))
                    .at(List.of("mcp", "gearloop"))
                    .isMissingNode();
        } catch (IOException | JacksonException cannotTell) {
            // Editing it then names the cause.
            return true;
        }
    }
}
