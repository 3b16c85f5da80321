package dev.gearloop.core.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.core.history.AttachedFile;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.ToolRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A message as a view shows it.
 *
 * @param position orders messages of the same time, and never changes
 * @param revision of two versions of a message, the higher is the later
 * @param partial whether it is still being written, or its tool still runs
 */
public record MessageView(
        String id,
        Kind kind,
        String text,
        Instant at,
        long position,
        long revision,
        boolean partial,
        @Nullable ToolRequest call,
        boolean failed,
        @Nullable JsonNode meta,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<AttachedFile> attachments) {

    public enum Kind {
        @JsonProperty("system")
        SYSTEM,
        @JsonProperty("user")
        USER,
        @JsonProperty("scheduled")
        SCHEDULED,
        @JsonProperty("thinking")
        THINKING,
        @JsonProperty("commentary")
        COMMENTARY,
        @JsonProperty("tool")
        TOOL,
        @JsonProperty("report")
        REPORT,
        @JsonProperty("reply")
        REPLY,
        @JsonProperty("notice")
        NOTICE
    }

    /** Returns what a saved message shows: its reasoning and its text, where it has them. */
    public static List<MessageView> saved(Message message, ToLongFunction<String> position, long revision) {
        return of(message, position, revision, /* partial= */ false);
    }

    /** Returns the same for a message that is still being written. */
    public static List<MessageView> partial(Message message, ToLongFunction<String> position, long revision) {
        return of(message, position, revision, /* partial= */ true);
    }

    private static List<MessageView> of(
            Message message, ToLongFunction<String> position, long revision, boolean partial) {
        List<MessageView> views = new ArrayList<>();
        if (!message.reasoning().isEmpty()) {
            String id = message.id() + "/thinking";
            views.add(new MessageView(
                    id,
                    Kind.THINKING,
                    message.reasoning(),
                    message.at(),
                    position.applyAsLong(id),
                    revision,
                    partial && message.text().isEmpty(),
                    /* call= */ null,
                    /* failed= */ false,
                    /* meta= */ null,
                    List.of()));
        }
        ToolRequest call =
                message.role() == Message.Role.TOOL ? message.toolCalls().get(0) : null;
        if (!message.text().isEmpty() || call != null) {
            views.add(new MessageView(
                    message.id(),
                    kind(message),
                    message.text(),
                    message.at(),
                    position.applyAsLong(message.id()),
                    revision,
                    partial,
                    call,
                    message.failed(),
                    message.meta(),
                    message.attachments()));
        }
        return views;
    }

    private static Kind kind(Message message) {
        return switch (message.role()) {
            case USER -> Kind.USER;
            case SCHEDULER -> Kind.SCHEDULED;
            case CONTEXT, SUMMARY -> Kind.SYSTEM;
            case ASSISTANT -> message.toolCalls().isEmpty() ? Kind.REPLY : Kind.COMMENTARY;
            case TOOL -> Kind.TOOL;
            case REPORT -> Kind.REPORT;
            case NOTICE -> Kind.NOTICE;
        };
    }
}
