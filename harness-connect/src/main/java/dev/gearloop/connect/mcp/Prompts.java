package dev.gearloop.connect.mcp;

import dev.gearloop.api.Attachment;
import dev.gearloop.core.text.TypedArguments;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import dev.gearloop.support.Spelling;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Offers the prompt tools as MCP's prompts. Thread-safe. */
final class Prompts {
    private final Supplier<HostSession> session;
    private volatile @Nullable List<McpSchema.Prompt> listed;

    Prompts(Supplier<HostSession> session) {
        this.session = session;
    }

    List<McpSchema.Prompt> list() {
        List<McpSchema.Prompt> prompts = tools().map(Prompts::describe).toList();
        listed = prompts;
        return prompts;
    }

    /** Returns whether the client holds a list that is out of date. */
    boolean haveChanged() {
        List<McpSchema.Prompt> before = listed;
        return before != null && !before.equals(list());
    }

    /** Returns null for a request that was cancelled, which gets no reply. */
    McpSchema.@Nullable GetPromptResult get(JsonNode request) {
        String name = request.path("name").asString("");
        ToolDescriptor tool = tools().filter(prompt -> prompt.name().equals(name))
                .findFirst()
                .orElseThrow(() -> refusal(Spelling.unknown(
                        "prompt", name, tools().map(ToolDescriptor::name).toList())));
        List<Attachment> attachments = new ArrayList<>();
        ToolResult result = session.get()
                .call(
                        name,
                        new TypedArguments(tool).fromFields(request.path("arguments")),
                        CallOptions.byUser().onAttachment(attachments::add));
        if (Thread.currentThread().isInterrupted()) {
            return null;
        }
        if (result instanceof ToolResult.Failure failure) {
            throw refusal(failure.message());
        }
        Stream<McpSchema.Content> parts = Stream.concat(
                Stream.of(McpSchema.TextContent.builder(result.text()).build()),
                attachments.stream().map(Replies::of));
        return McpSchema.GetPromptResult.builder(
                        parts.map(part -> new McpSchema.PromptMessage(McpSchema.Role.USER, part))
                                .toList())
                .description(tool.description())
                .build();
    }

    private Stream<ToolDescriptor> tools() {
        return session.get().allTools().stream().filter(ToolDescriptor::isPrompt);
    }

    private static McpSchema.Prompt describe(ToolDescriptor tool) {
        JsonNode schema = tool.inputSchema();
        List<String> required =
                schema.path("required").valueStream().map(JsonNode::asString).toList();
        List<McpSchema.PromptArgument> arguments = schema.path("properties")
                .propertyStream()
                .map(property -> McpSchema.PromptArgument.builder(property.getKey())
                        .description(property.getValue().path("description").stringValue(null))
                        .required(required.contains(property.getKey()))
                        .build())
                .toList();
        return McpSchema.Prompt.builder(tool.name())
                .description(tool.description())
                .arguments(arguments)
                .build();
    }

    private static McpError refusal(String message) {
        return McpError.builder(McpSchema.ErrorCodes.INVALID_PARAMS)
                .message(message)
                .build();
    }
}
