package dev.gearloop.host.internal.session;

import com.networknt.schema.SchemaException;
import dev.gearloop.api.ToolException;
import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.plugin.BoundTool;
import dev.gearloop.support.Json;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads and checks a call's arguments. What is wrong with them is a {@link ToolException}. */
final class ToolArguments {
    private static final int MAX_CHARACTERS = 8_000_000;

    private ToolArguments() {}

    static JsonNode parse(String toolName, String json) {
        if (json.length() > MAX_CHARACTERS) {
            throw invalid(toolName, "they are longer than the limit of 8,000,000 characters");
        }
        try {
            return json.isBlank() ? Json.MAPPER.createObjectNode() : Json.MAPPER.readTree(json);
        } catch (JacksonException e) {
            throw invalid(toolName, "they are not valid JSON: " + Json.explain(e));
        }
    }

    /** Returns the arguments with their defaults. */
    static JsonNode valid(BoundTool<?, ?> tool, String json) {
        JsonNode arguments = parse(tool.name(), json);
        Optional<String> violations;
        try {
            violations = Json.loss(arguments).or(() -> tool.completeAndCheck(arguments));
        } catch (HostException | SchemaException e) {
            throw new ToolException(PluginFault.PLUGIN_ERROR, "Plugin " + tool.pluginId() + ": " + e.getMessage(), e);
        }
        if (violations.isPresent()) {
            throw invalid(tool.name(), violations.get());
        }
        return arguments;
    }

    private static ToolException invalid(String toolName, String reason) {
        return new ToolException("invalid_input", "Invalid arguments for " + toolName + ": " + reason);
    }
}
