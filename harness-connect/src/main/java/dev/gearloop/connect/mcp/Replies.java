package dev.gearloop.connect.mcp;

import dev.gearloop.api.Tool;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The host's tools and results, in the SDK's types. */
final class Replies {
    private static final String PRESENTATION = "dev.gearloop/presentation";

    private Replies() {}

    static McpSchema.Tool of(ToolDescriptor tool) {
        // A hint that the tool does not give is left out, so that the client assumes MCP's cautious default.
        McpSchema.ToolAnnotations hints = McpSchema.ToolAnnotations.builder()
                .readOnlyHint(tool.traits().contains(Tool.Trait.READ_ONLY))
                .destructiveHint(tool.hint(Tool.Trait.DESTRUCTIVE).orElse(null))
                .idempotentHint(tool.traits().contains(Tool.Trait.IDEMPOTENT))
                .openWorldHint(tool.hint(Tool.Trait.OPEN_WORLD).orElse(null))
                .build();
        return McpSchema.Tool.builder(tool.name(), map(tool.inputSchema()))
                .description(tool.description())
                .outputSchema(map(tool.outputSchema()))
                .annotations(hints)
                .build();
    }

    static McpSchema.CallToolResult of(ToolResult result) {
        McpSchema.CallToolResult.Builder reply = McpSchema.CallToolResult.builder()
                .addTextContent(result.text())
                .isError(result instanceof ToolResult.Failure);
        if (result instanceof ToolResult.Success success) {
            reply.structuredContent(success.value()).meta(Map.of(PRESENTATION, success.meta()));
        }
        return reply.build();
    }

    private static Map<String, Object> map(JsonNode object) {
        Map<String, Object> properties = new LinkedHashMap<>();
        object.forEachEntry(properties::put);
        return properties;
    }
}
