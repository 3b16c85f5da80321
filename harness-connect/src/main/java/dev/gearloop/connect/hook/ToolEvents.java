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
record ToolEvents(HookEvent event, String harness, HostSession session) {
    private static final Pattern NAMES_BEFORE =
            Pattern.compile("\"hook_event_name\"\\s*:\\s*\"(PreToolUse|BeforeTool)\"");

    Optional<JsonNode> before() {
        ToolDecision decision = session.beforeOwnTool(event.text("tool_name"), arguments());
        if (decision.kind() == ToolDecision.Kind.DENY) {
            return Optional.of(answer(event.name(), "deny", decision.reason()));
        }
        if (decision.kind() == ToolDecision.Kind.PASS && decision.arguments().isEmpty()) {
            return Optional.empty();
        }
        String reason = StringUtils.defaultIfEmpty(decision.reason(), "A plugin changed the arguments");
        // Codex takes a question for a fault of the hook, and runs the call. Gemini CLI, run without a terminal, waits
        // for ever.
        if (harness.equals("codex") || isGeminis(event.name())) {
            return Optional.of(answer(
                    event.name(),
                    "deny",
                    reason + " (this needs the user's approval, which a hook cannot ask for here)"));
        }
        // New arguments count only with a decision, and "allow" would skip the harness's own question.
        ObjectNode output = answer(event.name(), "ask", reason);
        decision.arguments()
                .ifPresent(rewritten ->
                        output.withObjectProperty("hookSpecificOutput").set("updatedInput", rewritten));
        return Optional.of(output);
    }

    Optional<JsonNode> after() {
        JsonNode response =
                event.json().has("tool_response") ? event.json().get("tool_response") : NullNode.getInstance();
        ToolOutcome given =
                ToolOutcome.success(response, response.isString() ? response.asString() : response.toString());
        ToolOutcome outcome = session.afterOwnTool(event.text("tool_name"), arguments(), given);
        // A harness ignores a replacement of another shape, so a withheld result keeps its own and loses its texts.
        JsonNode replacement = outcome.isSuccess()
                ? outcome.value()
                : given.mapStrings(text -> text.equals("text") ? text : "").value();
        boolean changed = !replacement.equals(response);
        // These two put a blocking hook's reason in the result's place.
        boolean takesReplacement = !isGeminis(event.name()) && !harness.equals("codex");
        ObjectNode output = Json.MAPPER.createObjectNode();
        if (changed && takesReplacement) {
            output.putObject("hookSpecificOutput")
                    .put("hookEventName", event.name())
                    .set("updatedToolOutput", replacement);
        }
        if (!outcome.isSuccess()
                || (output.isEmpty() && (changed || !outcome.text().equals(given.text())))) {
            output.put("decision", "block").put("reason", outcome.text());
        }
        return output.isEmpty() ? Optional.empty() : Optional.of(output);
    }

    /** Denies a call that could not be checked. The event is text, because it may be what could not be read. */
    static Optional<JsonNode> afterFailure(String event, String cause) {
        return NAMES_BEFORE
                .matcher(event)
                .results()
                .findFirst()
                .map(name -> answer(
                        name.group(1),
                        "deny",
                        "Gearloop could not check the call: " + cause + ". Run gearloop doctor"));
    }

    private String arguments() {
        return event.json().hasNonNull("tool_input")
                ? event.json().get("tool_input").toString()
                : "";
    }

    private static boolean isGeminis(String eventName) {
        return eventName.endsWith("Tool");
    }

    private static ObjectNode answer(String eventName, String decision, String reason) {
        ObjectNode output = Json.MAPPER.createObjectNode();
        if (isGeminis(eventName)) {
            return output.put("decision", decision).put("reason", reason);
        }
        output.putObject("hookSpecificOutput")
                .put("hookEventName", eventName)
                .put("permissionDecision", decision)
                .put("permissionDecisionReason", reason);
        return output;
    }
}
