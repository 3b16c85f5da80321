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
import dev.gearloop.host.SettingsForm;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What the page can ask and do. It is the page's own, and no public interface. */
record Api(Harness harness, Approvals approvals, Path pluginsFolder) {
    private static final int MAX_SESSIONS_LISTED = 100;

    Object answer(Request request) throws IOException {
        if (request.route().equals("GET /api/settings")) {
            return harness.host().settingsForms().stream().map(Api::describe).toList();
        }
        JsonNode body = request.body();
        UnaryOperator<String> text = field -> body.required(field).asString();
        return switch (request.route()) {
            case "POST /api/call" -> call(open(text.apply("session")), text.apply("tool"), body.required("arguments"));
            case "POST /api/send" -> send(open(text.apply("session")), text.apply("text"));
            case "POST /api/cancel" ->
                harness.conversations()
                        .find(text.apply("session"))
                        .map(Conversation::cancel)
                        .orElse(false);
            case "POST /api/new" -> open(SessionHeader.newName()).header().id();
            case "POST /api/stop" -> {
                harness.stop(text.apply("session"));
                yield true;
            }
            case "POST /api/answer" ->
                approvals.questions().stream()
                        .anyMatch(question -> question.id().equals(text.apply("id"))
                                && approvals.answer(
                                        question, body.required("allow").asBoolean()));
            case "POST /api/settings" ->
                save(text.apply("id"), body.required("changes").asObject());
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
                harness.plugins().stream()
                        .flatMap(plugin -> plugin.panels().stream())
                        .toList());
    }

    List<String> sessions() throws IOException {
        return harness.sessions().list().stream().limit(MAX_SESSIONS_LISTED).toList();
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

    private boolean save(String id, ObjectNode changes) throws IOException {
        harness.host().settingsForms().stream()
                .filter(form -> form.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new HttpError(404, "No plugin has those settings"))
                .save(changes);
        harness.host().reload();
        return true;
    }

    private static ObjectNode describe(SettingsForm form) {
        ObjectNode json = Json.MAPPER.createObjectNode().put("id", form.id());
        json.set("schema", form.schema());
        json.set("values", form.values());
        form.overridden().forEach(json.putArray("overridden")::add);
        return json;
    }
}
