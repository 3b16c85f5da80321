package dev.gearloop.agent;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.support.AgentProcess;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** How to have each coding agent answer once: without tools or hooks, and without leaving a session. */
public enum AgentCommand {
    @JsonProperty("claude-code")
    CLAUDE_CODE("claude-code", "claude"),
    @JsonProperty("codex")
    CODEX("codex", "codex");

    // Codex has no switch for all of its tools.
    private static final String CODEX_FEATURES =
            "hooks shell_tool unified_exec view_image image_generation multi_agent apps plugins tool_suggest goals sleep_tool memories browser_use computer_use in_app_browser";

    private final String route;
    private final String program;

    AgentCommand(String route, String program) {
        this.route = route;
        this.program = program;
    }

    String route() {
        return route;
    }

    String program() {
        return program;
    }

    /** Returns the answer. The input goes to stdin, where no length is too long and no other user can read it. */
    String ask(AgentProcess process, Optional<String> model, String instructions, String input)
            throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(
                this == CODEX
                        ? codexArguments(process)
                        : List.of(
                                "-p",
                                "--settings",
                                "{\"disableAllHooks\":true}",
                                "--strict-mcp-config",
                                "--no-session-persistence",
                                "--disable-slash-commands",
                                "--tools",
                                "",
                                "--system-prompt",
                                instructions));
        model.ifPresent(name -> arguments.add("--model=" + name));
        return process.run(arguments, this == CODEX ? instructions + "\n\nThe input:\n" + input : input);
    }

    private static List<String> codexArguments(AgentProcess process) throws IOException, InterruptedException {
        List<String> overrides = new ArrayList<>(List.of(
                "web_search=\"disabled\"",
                "project_doc_max_bytes=0",
                "notify=[]",
                "tools.update_plan.enabled=false",
                "tools.experimental_request_user_input.enabled=false",
                "skills.include_instructions=false"));
        Stream.of(CODEX_FEATURES.split(" ")).forEach(feature -> overrides.add("features." + feature + "=false"));
        List<String> listing = new ArrayList<>(List.of("mcp", "list", "--json"));
        overrides.forEach(override -> listing.addAll(List.of("-c", override)));
        for (JsonNode server : Json.MAPPER.readTree(process.run(listing, ""))) {
            overrides.add("mcp_servers." + server.path("name").asString() + ".enabled=false");
        }
        overrides.add("model_catalog_json="
                + StringNode.valueOf(catalogWithoutTools(process).toString()));
        List<String> arguments =
                new ArrayList<>(List.of("exec", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only"));
        overrides.forEach(override -> arguments.addAll(List.of("-c", override)));
        return arguments;
    }

    /** The rest of Codex's tools come with each model's description, so it is given a copy of those without them. */
    private static Path catalogWithoutTools(AgentProcess process) throws IOException, InterruptedException {
        JsonNode catalog = Json.MAPPER.readTree(process.run(List.of("debug", "models"), ""));
        for (JsonNode model : catalog.path("models")) {
            model.asObject()
                    .remove(List.of("apply_patch_tool_type", "tool_mode", "multi_agent_version"))
                    .put("supports_search_tool", false)
                    .putArray("experimental_supported_tools");
        }
        Path file = process.directory().resolveSibling("codex-models.json");
        DurableFiles.replace(file, Json.MAPPER.writeValueAsBytes(catalog));
        return file;
    }
}
