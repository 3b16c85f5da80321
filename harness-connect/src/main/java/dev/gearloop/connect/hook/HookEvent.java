package dev.gearloop.connect.hook;

import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.program.UsageException;
import dev.gearloop.support.Json;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** What a harness tells a hook. Claude Code's spelling is the common one; Gemini CLI has other names for the same events. */
record HookEvent(JsonNode json) {
    private static final int MAX_BYTES = 16 * 1024 * 1024;
    private static final Set<String> OF_NO_USE = Set.of(
            "SubagentStart",
            "SubagentStop",
            "PreCompact",
            "PostCompact",
            "PreCompress",
            "Notification",
            "PermissionRequest",
            "PostToolUseFailure",
            "BeforeModel",
            "AfterModel",
            "BeforeToolSelection");

    enum Kind {
        SESSION_START,
        PROMPT,
        STOP,
        SESSION_END,
        BEFORE_TOOL,
        AFTER_TOOL,
        IGNORED
    }

    static byte[] read(InputStream in) throws IOException {
        return in.readNBytes(MAX_BYTES + 1);
    }

    static HookEvent parse(byte[] input) {
        if (input.length > MAX_BYTES) {
            throw new UsageException("The hook event is larger than the limit of 16 MB");
        }
        HookEvent event;
        try {
            event = new HookEvent(Json.MAPPER.readTree(input));
        } catch (JacksonException e) {
            throw new UsageException("The hook event is not valid JSON");
        }
        if (event.name().isEmpty() || event.mainSession().isBlank()) {
            throw new UsageException(
                    "The hook needs an event on stdin: a JSON object with hook_event_name and session_id");
        }
        return event;
    }

    String name() {
        return text("hook_event_name");
    }

    Kind kind() {
        return switch (name()) {
            case "SessionStart" -> Kind.SESSION_START;
            case "UserPromptSubmit", "BeforeAgent" -> Kind.PROMPT;
            case "Stop", "AfterAgent" -> Kind.STOP;
            case "SessionEnd" -> Kind.SESSION_END;
            case "PreToolUse", "BeforeTool" -> Kind.BEFORE_TOOL;
            case "PostToolUse", "AfterTool" -> Kind.AFTER_TOOL;
            default -> {
                if (!OF_NO_USE.contains(name())) {
                    throw new UsageException(
                            "The hook does not know the event '" + Texts.oneLine(name(), 60) + "', and did nothing");
                }
                yield Kind.IGNORED;
            }
        };
    }

    /** Returns the id of the session that the event is part of, which for a subagent is not its own. */
    String mainSession() {
        return text("session_id");
    }

    SessionHeader header() {
        String agent = text("agent_id");
        Path directory = Path.of(text("cwd"));
        return agent.isEmpty()
                ? SessionHeader.main(mainSession(), directory)
                : SessionHeader.main(mainSession() + "/" + agent, directory).asSubagent();
    }

    String prompt() {
        return Prompts.withoutMarkup(text("prompt"));
    }

    /** Returns the replies that the event itself holds. Only our own adapters give more than the last. */
    List<String> replies() {
        return Stream.concat(
                        json.path("replies").valueStream().map(reply -> reply.asString("")),
                        Stream.of(text("last_assistant_message"), text("prompt_response")))
                .filter(reply -> !reply.isBlank())
                .toList();
    }

    boolean flag(String field) {
        return json.path(field).asBoolean(false);
    }

    String text(String field) {
        return json.path(field).isString() ? json.path(field).asString() : "";
    }
}
