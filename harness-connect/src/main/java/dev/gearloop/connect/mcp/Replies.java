package dev.gearloop.connect.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.Attachment;
import dev.gearloop.api.Tool;
import dev.gearloop.core.history.AttachedFile;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import io.modelcontextprotocol.spec.McpSchema;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The host's tools and results, in the SDK's types. */
final class Replies {
    private static final String PRESENTATION = "dev.gearloop/presentation";

    private Replies() {}

    static McpSchema.Tool of(ToolDescriptor tool) {
        return describe(tool).outputSchema(map(tool.outputSchema())).build();
    }

    /** Leaves out the output schema, which some clients send to the model with every request. */
    static McpSchema.Tool brief(ToolDescriptor tool) {
        return describe(tool).build();
    }

    static McpSchema.CallToolResult of(ToolResult result, List<Attachment> attachments) {
        McpSchema.CallToolResult.Builder reply = McpSchema.CallToolResult.builder()
                .addTextContent(result.text())
                .isError(result instanceof ToolResult.Failure);
        if (result instanceof ToolResult.Success success) {
            reply.structuredContent(success.value()).meta(Map.of(PRESENTATION, success.meta()));
        }
        attachments.stream().map(Replies::of).forEach(reply::addContent);
        return reply.build();
    }

    static McpSchema.Content of(Attachment attachment) {
        AttachedFile file = AttachedFile.of(attachment);
        if (file.isImage()) {
            return McpSchema.ImageContent.builder(file.base64(), file.mediaType())
                    .build();
        }
        String uri = "attachment:///" + URLEncoder.encode(file.name(), UTF_8).replace("+", "%20");
        return McpSchema.EmbeddedResource.builder(
                        attachment.isText()
                                ? McpSchema.TextResourceContents.builder(uri, new String(attachment.content(), UTF_8))
                                        .mimeType(file.mediaType())
                                        .build()
                                : McpSchema.BlobResourceContents.builder(uri, file.base64())
                                        .mimeType(file.mediaType())
                                        .build())
                .build();
    }

    private static Map<String, Object> map(JsonNode object) {
        Map<String, Object> properties = new LinkedHashMap<>();
        object.forEachEntry(properties::put);
        return properties;
    }

    private static McpSchema.Tool.Builder describe(ToolDescriptor tool) {
        // A hint that the tool does not give is left out, so that the client assumes MCP's cautious default.
        McpSchema.ToolAnnotations hints = McpSchema.ToolAnnotations.builder()
                .readOnlyHint(tool.traits().contains(Tool.Trait.READ_ONLY))
                .destructiveHint(tool.hint(Tool.Trait.DESTRUCTIVE).orElse(null))
                .idempotentHint(tool.traits().contains(Tool.Trait.IDEMPOTENT))
                .openWorldHint(tool.hint(Tool.Trait.OPEN_WORLD).orElse(null))
                .build();
        return McpSchema.Tool.builder(tool.name(), map(tool.inputSchema()))
                .description(tool.description())
                .annotations(hints);
    }
}
