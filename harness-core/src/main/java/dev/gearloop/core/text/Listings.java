package dev.gearloop.core.text;

import static java.util.stream.Collectors.joining;

import dev.gearloop.core.program.Streams;
import dev.gearloop.host.PluginStatus;
import dev.gearloop.host.ToolDescriptor;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** Tools and plugins as text. */
public final class Listings {
    private Listings() {}

    public static String tools(List<ToolDescriptor> tools) {
        return Streams.printable(tools.stream()
                .map(tool -> usage(tool) + "\n    " + tool.description())
                .collect(joining("\n")));
    }

    /** Returns the tool's name with its arguments, the optional ones in brackets. */
    public static String usage(ToolDescriptor tool) {
        JsonNode schema = tool.inputSchema();
        List<String> required =
                schema.path("required").valueStream().map(JsonNode::asString).toList();
        return tool.name()
                + schema.path("properties").propertyNames().stream()
                        .map(name -> required.contains(name) ? " " + name : " [" + name + "]")
                        .collect(joining());
    }

    public static String plugins(List<PluginStatus> plugins) {
        if (plugins.isEmpty()) {
            return "No plugins are loaded.";
        }
        return Streams.printable(plugins.stream()
                .map(plugin -> String.format(
                        Locale.ROOT,
                        "%-12s %-7s %-8s %s%s",
                        plugin.id(),
                        plugin.isActive() ? "active" : "failed",
                        plugin.version().orElse(""),
                        plugin.jar().map(Path::toString).orElse(""),
                        plugin.error().map(error -> "\n    " + error).orElse("")))
                .collect(joining("\n")));
    }
}
