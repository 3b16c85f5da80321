package dev.gearloop.models;

import dev.gearloop.core.history.AttachedFile;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.ToolRequest;
import dev.gearloop.core.model.Models;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.support.Json;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.PdfFileContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Spells a request as LangChain4j does. */
final class Requests {

    private static final DateTimeFormatter SENT_AT =
            DateTimeFormatter.ofPattern("EEEE uuuu-MM-dd HH:mm, VV ('UTC'xxx)", Locale.ENGLISH);

    private Requests() {}

    static ChatRequest of(Models.Request request) {
        List<ChatMessage> messages = new ArrayList<>(List.of(SystemMessage.from(request.instructions())));
        // A tool's message can hold only text, and nothing may stand between the results of one reply's calls.
        List<AttachedFile> files = new ArrayList<>();
        for (Message message : sent(request)) {
            if (message.role() != Message.Role.TOOL) {
                moveFiles(files, messages);
            }
            append(messages, message(message));
            // Beside the prompt, the time never changes. In the instructions it would spoil the provider's cache.
            if ((message.isPrompt() || message.role() == Message.Role.REPORT) && !request.isStandalone()) {
                append(messages, context("Sent " + SENT_AT.format(message.at().atZone(request.zone()))));
            }
            files.addAll(message.attachments());
        }
        moveFiles(files, messages);
        return ChatRequest.builder()
                .messages(messages)
                .toolSpecifications(request.tools().stream().map(Requests::tool).toList())
                .build();
    }

    /** Returns the assistant messages that a request holds, in order. */
    static List<Message> replies(Models.Request request) {
        return sent(request).stream()
                .filter(message -> message.role() == Message.Role.ASSISTANT)
                .toList();
    }

    /** Leaves out the beginning of a reply that was then tried again. */
    private static List<Message> sent(Models.Request request) {
        List<Message> history = request.history();
        return IntStream.range(0, history.size())
                .filter(index -> index == history.size() - 1
                        || history.get(index).role() != Message.Role.ASSISTANT
                        || history.get(index + 1).role() != Message.Role.ASSISTANT)
                .mapToObj(history::get)
                .toList();
    }

    /** Joins adjacent user messages, because some models' templates need the roles to alternate. */
    private static void append(List<ChatMessage> messages, ChatMessage next) {
        if (!(messages.get(messages.size() - 1) instanceof UserMessage last) || !(next instanceof UserMessage user)) {
            messages.add(next);
        } else if (last.hasSingleText() && user.hasSingleText()) {
            messages.set(messages.size() - 1, UserMessage.from(last.singleText() + "\n\n" + user.singleText()));
        } else {
            messages.set(
                    messages.size() - 1,
                    UserMessage.from(Stream.concat(last.contents().stream(), user.contents().stream())
                            .toList()));
        }
    }

    private static void moveFiles(List<AttachedFile> files, List<ChatMessage> messages) {
        if (!files.isEmpty()) {
            Content label = TextContent.from("<context>\nThe tools above attached these files.\n</context>");
            append(
                    messages,
                    UserMessage.from(
                            Stream.concat(Stream.of(label), files.stream().map(Requests::content))
                                    .toList()));
            files.clear();
        }
    }

    private static Content content(AttachedFile file) {
        return file.isPdf()
                ? PdfFileContent.from(file.base64(), file.mediaType())
                : ImageContent.from(file.base64(), file.mediaType(), ImageContent.DetailLevel.AUTO);
    }

    private static ChatMessage message(Message message) {
        return switch (message.role()) {
            case USER -> UserMessage.from(message.text());
            case SCHEDULER -> UserMessage.from("A scheduled task is due:\n" + message.text());
            case CONTEXT, REPORT, NOTICE -> context(message.text());
            case SUMMARY -> context("Summary of the conversation so far:\n" + message.text());
            case TOOL ->
                ToolExecutionResultMessage.from(
                        call(message.toolCalls().get(0)), StringUtils.defaultIfBlank(message.text(), "(no output)"));
            case ASSISTANT ->
                AiMessage.builder()
                        .text(StringUtils.defaultIfBlank(message.text(), null))
                        .toolExecutionRequests(
                                message.toolCalls().stream().map(Requests::call).toList())
                        .build();
        };
    }

    private static ChatMessage context(String text) {
        return UserMessage.from("<context>\n" + text.replaceAll("(?i)<(\\s*/\\s*context)", "&lt;$1") + "\n</context>");
    }

    // Providers refuse a history that holds malformed arguments, even the model's own.
    private static ToolExecutionRequest call(ToolRequest call) {
        String arguments;
        try {
            arguments = Json.MAPPER.readTree(call.arguments()).isObject() ? call.arguments() : "{}";
        } catch (JacksonException e) {
            arguments = "{}";
        }
        return ToolExecutionRequest.builder()
                .id(call.id())
                .name(call.tool())
                .arguments(arguments)
                .build();
    }

    private static ToolSpecification tool(ToolDescriptor tool) {
        JsonNode schema = tool.inputSchema();
        JsonObjectSchema.Builder parameters = JsonObjectSchema.builder()
                .required(schema.path("required")
                        .valueStream()
                        .map(JsonNode::asString)
                        .toList());
        schema.path("properties")
                .forEachEntry(
                        (name, property) -> parameters.addProperty(name, JsonRawSchema.from(property.toString())));
        return ToolSpecification.builder()
                .name(tool.name())
                .description(tool.description())
                .parameters(parameters.build())
                .build();
    }
}
