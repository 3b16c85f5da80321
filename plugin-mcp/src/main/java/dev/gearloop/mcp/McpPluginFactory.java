package dev.gearloop.mcp;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import java.util.Map;
import java.util.Optional;

/** Turns MCP servers into tools. Nothing of the SDK is loaded until a server is needed. */
public final class McpPluginFactory implements PluginFactory {
    /** Names the homes whose plugin started this process. A pasted block often holds Gearloop itself. */
    static final String STARTED_BY = "GEARLOOP_BRIDGED_BY";

    public record Settings(
            @JsonPropertyDescription(
                    "The servers by name, each with a command, args and env, or with a url and headers.")
            @JsonAlias("mcpServers")
            @JsonProperty(defaultValue = "{}")
            Map<String, ServerSettings> servers,

            @JsonPropertyDescription("Whether sessions that are confined to one workspace get the servers' tools too.")
            @JsonProperty(defaultValue = "false")
            boolean allowConfined) {}

    @Override
    public String id() {
        return "mcp";
    }

    @Override
    public Optional<Class<? extends Record>> settingsType() {
        return Optional.of(Settings.class);
    }

    @Override
    public Plugin create(PluginContext context) {
        Settings settings = context.settings(Settings.class);
        if (settings.servers().isEmpty()
                || context.environment().getOrDefault(STARTED_BY, "").contains(mark(context))) {
            return new Plugin() {};
        }
        return new McpPlugin(settings, context);
    }

    static String mark(PluginContext context) {
        return "[" + context.dataFolder() + "]";
    }
}
