package dev.gearloop.core.history;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.gearloop.host.ToolResult;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One thing in a conversation.
 *
 * @param toolCalls what an assistant message asks for, or the one call that a tool message answers
 * @param failed for a tool message, that the call failed; for an assistant message, that it is not whole
 * @param meta what a UI draws for a tool's result
 * @param keepFrom for a summary, the id of the first earlier message that it does not replace
 */
public record Message(
        String id,
        String turnId,
        Role role,
        String text,
        Instant at,
        String reasoning,
        List<ToolRequest> toolCalls,
        boolean failed,
        @Nullable JsonNode meta,
        @Nullable String keepFrom,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<AttachedFile> attachments,

        @Nullable ReasoningState reasoningState) {

    public enum Role {
        USER,
        SCHEDULER,
        /** What plugins added in a step. */
        CONTEXT,
        ASSISTANT,
        TOOL,
        /** The end of background work. */
        REPORT,
        /** Stands for the messages before it. */
        SUMMARY,
        /** For the user alone, such as why a turn failed. */
        NOTICE
    }

    public static Message of(String turnId, Role role, String text, Instant at) {
        return new Message(
                UUID.randomUUID().toString(),
                turnId,
                role,
                text,
                at,
                "",
                List.of(),
                /* failed= */ false,
                /* meta= */ null,
                /* keepFrom= */ null,
                List.of(),
                /* reasoningState= */ null);
    }

    public Message withContent(String newText, String newReasoning, List<ToolRequest> calls) {
        return new Message(
                id,
                turnId,
                role,
                newText,
                at,
                newReasoning,
                calls,
                failed,
                meta,
                keepFrom,
                attachments,
                reasoningState);
    }

    public Message withResult(ToolRequest call, ToolResult result) {
        JsonNode drawn = result instanceof ToolResult.Success success ? success.meta() : null;
        return new Message(
                id,
                turnId,
                role,
                result.text(),
                at,
                "",
                List.of(call),
                /* failed= */ drawn == null,
                drawn,
                /* keepFrom= */ null,
                List.of(),
                /* reasoningState= */ null);
    }

    public Message keepingFrom(@Nullable String messageId) {
        return new Message(
                id, turnId, role, text, at, reasoning, toolCalls, failed, meta, messageId, attachments, reasoningState);
    }

    public Message withAttachments(List<AttachedFile> files) {
        return new Message(
                id, turnId, role, text, at, reasoning, toolCalls, failed, meta, keepFrom, files, reasoningState);
    }

    public Message withReasoningState(@Nullable ReasoningState state) {
        return new Message(
                id, turnId, role, text, at, reasoning, toolCalls, failed, meta, keepFrom, attachments, state);
    }

    /** Marks a reply as not whole. */
    public Message cutOff() {
        return new Message(
                id,
                turnId,
                role,
                text + (text.isEmpty() ? "" : " ") + "[cut off]",
                at,
                reasoning,
                List.of(),
                /* failed= */ true,
                meta,
                keepFrom,
                attachments,
                /* reasoningState= */ null);
    }

    @JsonIgnore
    public boolean isPrompt() {
        return role == Role.USER || role == Role.SCHEDULER;
    }

    public int size() {
        return text.length()
                + reasoning.length()
                + toolCalls.stream().mapToInt(call -> call.arguments().length()).sum();
    }
}
