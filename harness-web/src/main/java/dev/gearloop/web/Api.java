package dev.gearloop.web;

import dev.gearloop.api.Attachment;
import dev.gearloop.api.Tool;
import dev.gearloop.core.Harness;
import dev.gearloop.core.conversation.Approvals;
import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.text.TypedArguments;
import dev.gearloop.core.view.ResultJson;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.PluginStatus;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What the page can ask and do. */
record Api(Harness harness, Approvals approvals, SessionList sessions, Path pluginsFolder) {
    static final String MAIN = "main";

    Object answer(Request request) throws IOException {
        return switch (request.route()) {
            case "GET /api/settings" -> new SettingsRoutes(harness).list();
            case "GET /api/sessions" -> sessions.search(request.query("query").orElse(""));
            default -> act(request.route(), request.body());
        };
    }

    private Object act(String route, JsonNode body) throws IOException {
        UnaryOperator<String> text = field -> body.required(field).asString();
        return switch (route) {
            case "POST /api/call" -> call(open(text.apply("session")), text.apply("tool"), body.required("arguments"));
            case "POST /api/send" -> send(open(text.apply("session")), text.apply("text"));
            case "POST /api/cancel" ->
                harness.conversations()
                        .find(text.apply("session"))
                        .map(conversation ->
                                body.has("turn") ? conversation.cancel(text.apply("turn")) : conversation.cancel())
                        .orElse(false);
            case "POST /api/new" -> {
                String id = open(SessionHeader.newName()).header().id();
                sessions.changed();
                yield id;
            }
            case "POST /api/rename" -> {
                harness.sessions().rename(text.apply("session"), text.apply("title"));
                sessions.changed();
                yield true;
            }
            case "POST /api/stop" -> {
                harness.stop(text.apply("session"));
                sessions.changed();
                yield true;
            }
            case "POST /api/answer" ->
                approvals.questions().stream()
                        .anyMatch(question -> question.id().equals(text.apply("id"))
                                && approvals.answer(
                                        question, body.required("allow").asBoolean()));
            case "POST /api/settings" ->
                new SettingsRoutes(harness)
                        .save(text.apply("id"), body.required("changes").asObject());
            case "POST /api/settings/test" ->
                new SettingsRoutes(harness)
                        .test(text.apply("id"), body.required("changes").asObject());
            default -> throw new HttpError(404, "There is no such route");
        };
    }

    Conversation open(String session) throws IOException {
        return harness.conversations().open(SessionHeader.main(session, Path.of("")));
    }

    /** Returns what changes with the plugins and the settings. */
    ObjectNode catalog(Conversation conversation) {
        ObjectNode catalog = Json.MAPPER
                .createObjectNode()
                .put("pluginsFolder", pluginsFolder.toString())
                .put("model", harness.models().routes().stream().findFirst().orElse(null));
        ArrayNode tools = catalog.putArray("tools");
        conversation
                .session()
                .allTools()
                .forEach(tool -> tools.add(ResultJson.of(tool)
                        .put("readOnly", tool.traits().contains(Tool.Trait.READ_ONLY))
                        .put("prompt", tool.isPrompt())
                        .without("outputSchema")));
        catalog.putArray("plugins")
                .addAll(harness.plugins().stream().map(ResultJson::of).toList());
        return catalog.putPOJO(
                "panels",
                harness.host().plugins().stream()
                        .sorted(Comparator.comparing(PluginStatus::id))
                        .flatMap(plugin -> plugin.panels().stream())
                        .toList());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome reaches the page as patches.
    private boolean send(Conversation conversation, String text) {
        if (text.isBlank()) {
            throw new HttpError(400, "The message is empty");
        }
        conversation.send(Message.Role.USER, expandPrompt(conversation, text));
        return true;
    }

    /** Returns the text of the prompt tool that a message names after a slash, or else the message. */
    private String expandPrompt(Conversation conversation, String message) {
        String[] parts = message.strip().split("\\s+", 2);
        Optional<ToolDescriptor> tool = parts[0].startsWith("/")
                ? harness.host().tool(parts[0].substring(1)).filter(ToolDescriptor::isPrompt)
                : Optional.empty();
        if (tool.isEmpty()) {
            return message;
        }
        String arguments = new TypedArguments(tool.get()).fromLine(parts.length > 1 ? parts[1] : "");
        ToolResult result = conversation.session().call(tool.get().name(), arguments, CallOptions.byUser());
        if (result instanceof ToolResult.Failure failure) {
            throw new HttpError(400, failure.message());
        }
        if (result.text().isBlank()) {
            throw new HttpError(400, parts[0] + " gave no text");
        }
        return result.text();
    }

    private static ObjectNode call(Conversation conversation, String tool, JsonNode arguments) {
        List<Attachment> attachments = new ArrayList<>();
        CallOptions options = CallOptions.byUser().onAttachment(attachments::add);
        return ResultJson.of(conversation.session().call(tool, arguments.toString(), options), attachments);
    }
}
