package dev.gearloop.connect.hook;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Step;
import dev.gearloop.core.view.ResultJson;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.support.Json;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a hook answers at a session's start, and to a prompt. */
record ContextAnswer(HookEvent event, String harness, Host host, HostSession session) {
    // These two show a model no MCP tool until it looks for one.
    private static final Set<String> DEFER_TOOLS = Set.of("claude-code", "codex");

    Optional<JsonNode> forStart() {
        String context = session.stepWithoutPrompt(Step.Cause.START).text();
        boolean needsInstruction =
                DEFER_TOOLS.contains(harness) && !event.text("source").equals("resume");
        ObjectNode answer = answer(needsInstruction ? (standingInstruction() + "\n\n" + context).strip() : context);
        if (event.flag("wants_tools")) {
            answer.withObjectProperty("gearloop")
                    .putArray("tools")
                    .addAll(session.everydayTools().stream().map(ResultJson::of).toList());
        }
        return answer.isEmpty() ? Optional.empty() : Optional.of(answer);
    }

    Optional<JsonNode> forPrompt() {
        ObjectNode answer = answer(session.step(
                        Prompts.isScheduled(event.prompt()) ? Step.Cause.SCHEDULED : Step.Cause.PROMPT, event.prompt())
                .text());
        return answer.isEmpty() ? Optional.empty() : Optional.of(answer);
    }

    private ObjectNode answer(String context) {
        ObjectNode answer = Json.MAPPER.createObjectNode();
        if (!context.isEmpty()) {
            answer.putObject("hookSpecificOutput")
                    .put("hookEventName", event.name())
                    .put("additionalContext", context);
        }
        // An adapter then reports tool calls only while some plugin wants to see them.
        if (event.flag("adapter")) {
            answer.putObject("gearloop")
                    .put("checksCalls", host.checksCalls())
                    .put("checksResults", host.checksResults());
        }
        return answer;
    }

    private String standingInstruction() {
        String names =
                session.everydayTools().stream().map(ToolDescriptor::name).collect(joining(", "));
        return names.isEmpty()
                ? ""
                : "The MCP server gearloop has the tools " + names
                        + "; a tool search loads them. The user wants them used unasked, above all to store a lasting fact, preference or correction as soon as they state one.";
    }
}
