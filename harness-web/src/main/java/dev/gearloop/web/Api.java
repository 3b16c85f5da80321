package dev.gearloop.web;

import dev.gearloop.api.Tool;
import dev.gearloop.core.Harness;
import dev.gearloop.core.conversation.Approvals;
import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.view.ResultJson;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.SettingsForm;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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
            case "POST /api/call" ->
                ResultJson.of(open(text.apply("session"))
                        .session()
                        .call(text.apply("tool"), body.required("arguments").toString(), CallOptions.byUser()));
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
    ObjectNode catalog() {
        ObjectNode catalog = Json.MAPPER
                .createObjectNode()
                .put("pluginsFolder", pluginsFolder.toString())
                .put("model", harness.models().routes().stream().findFirst().orElse(null));
        ArrayNode tools = catalog.putArray("tools");
        harness.host()
                .allTools()
                .forEach(tool -> tools.add(ResultJson.of(tool)
                        .put("readOnly", tool.traits().contains(Tool.Trait.READ_ONLY))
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
    private static boolean send(Conversation conversation, String text) {
        if (text.isBlank()) {
            throw new HttpError(400, "The message is empty");
        }
        conversation.send(Message.Role.USER, text);
        return true;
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
