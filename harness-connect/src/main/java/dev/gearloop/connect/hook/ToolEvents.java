package dev.gearloop.connect.hook;

import dev.gearloop.api.ToolDecision;
import dev.gearloop.api.ToolOutcome;
import dev.gearloop.host.HostSession;
import dev.gearloop.support.Json;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers the events around one of the harness's own tools. Nothing to say is no output. */
final class ToolEvents {
    static final String BEFORE = "PreToolUse";
    static final String AFTER = "PostToolUse";
    private static final Pattern NAMES_BEFORE = Pattern.compile("\"hook_event_name\"\\s*:\\s*\"" + BEFORE + "\"");

    private ToolEvents() {}

    static Optional<JsonNode> before(HostSession session, JsonNode event) {
        ToolDecision decision = session.beforeOwnTool(event.path("tool_name").asString(""), arguments(event));
        if (decision.kind() == ToolDecision.Kind.DENY) {
            return Optional.of(answer("deny", decision.reason()));
        }
        if (decision.kind() == ToolDecision.Kind.PASS && decision.arguments().isEmpty()) {
            return Optional.empty();
        }
        // New arguments count only with a decision, and "allow" would skip the harness's own question.
        ObjectNode output =
                answer("ask", StringUtils.defaultIfEmpty(decision.reason(), "A plugin changed the arguments"));
        decision.arguments()
                .ifPresent(rewritten ->
                        output.withObjectProperty("hookSpecificOutput").set("updatedInput", rewritten));
        return Optional.of(output);
    }

    static Optional<JsonNode> after(HostSession session, JsonNode event) {
        JsonNode response = event.has("tool_response") ? event.get("tool_response") : NullNode.getInstance();
        ToolOutcome given =
                ToolOutcome.success(response, response.isString() ? response.asString() : response.toString());
        ToolOutcome outcome = session.afterOwnTool(event.path("tool_name").asString(""), arguments(event), given);
        // A harness ignores a replacement of another shape, so a withheld result keeps its own and loses its texts.
        JsonNode replacement = outcome.isSuccess()
                ? outcome.value()
                : given.mapStrings(text -> text.equals("text") ? text : "").value();
        ObjectNode output = Json.MAPPER.createObjectNode();
        if (!replacement.equals(response)) {
            output.putObject("hookSpecificOutput").put("hookEventName", AFTER).set("updatedToolOutput", replacement);
        }
        if (!outcome.isSuccess() || (output.isEmpty() && !outcome.text().equals(given.text()))) {
            output.put("decision", "block").put("reason", outcome.text());
        }
        return output.isEmpty() ? Optional.empty() : Optional.of(output);
    }

    /** Denies a call that could not be checked. The event is text, because it may be what could not be read. */
    static Optional<JsonNode> afterFailure(String event, String cause) {
        return NAMES_BEFORE.matcher(event).find()
                ? Optional.of(answer("deny", "Gearloop could not check the call: " + cause + ". Run gearloop doctor"))
                : Optional.empty();
    }

    private static String arguments(JsonNode event) {
        return event.hasNonNull("tool_input") ? event.get("tool_input").toString() : "";
    }

    private static ObjectNode answer(String decision, String reason) {
        ObjectNode output = Json.MAPPER.createObjectNode();
        output.putObject("hookSpecificOutput")
                .put("hookEventName", BEFORE)
                .put("permissionDecision", decision)
                .put("permissionDecisionReason", reason);
        return output;
    }
}
