package dev.gearloop.core.view;

import dev.gearloop.api.Attachment;
import dev.gearloop.core.history.AttachedFile;
import dev.gearloop.host.PluginStatus;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import dev.gearloop.support.Json;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** The JSON in which the program shows results, tools and plugins. */
public final class ResultJson {
    private ResultJson() {}

    public static ObjectNode of(ToolResult result) {
        ObjectNode json = Json.MAPPER.createObjectNode().put("ok", result instanceof ToolResult.Success);
        if (result instanceof ToolResult.Success success) {
            json.set("value", success.value()).put("text", success.text()).set("meta", success.meta());
        } else if (result instanceof ToolResult.Failure failure) {
            json.putObject("error").put("code", failure.code()).put("message", failure.message());
        }
        return json;
    }

    public static ObjectNode of(ToolResult result, List<Attachment> attachments) {
        ObjectNode json = of(result);
        return attachments.isEmpty()
                ? json
                : json.putPOJO(
                        "attachments",
                        attachments.stream().map(AttachedFile::of).toList());
    }

    public static ObjectNode of(ToolDescriptor tool) {
        return Json.MAPPER
                .createObjectNode()
                .put("name", tool.name())
                .put("description", tool.description())
                .put("plugin", tool.pluginId())
                .set("inputSchema", tool.inputSchema())
                .set("outputSchema", tool.outputSchema());
    }

    public static ObjectNode of(PluginStatus plugin) {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("id", plugin.id())
                .put("jar", plugin.jar().map(Path::toString).orElse(""))
                .put("state", plugin.isActive() ? "active" : "failed");
        plugin.version().ifPresent(version -> json.put("version", version));
        plugin.error().ifPresent(error -> json.put("error", error));
        return json;
    }
}
