package dev.gearloop.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.ReasoningState;
import dev.gearloop.core.history.ToolRequest;
import dev.gearloop.core.model.Models;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Makes what other models said acceptable to this one. */
final class ForeignMessages {
    // The one form that every provider takes; Mistral takes no other.
    private static final int ID_LENGTH = 9;

    private ForeignMessages() {}

    /** Drops other models' reasoning state, and gives their calls new ids, the same each time. */
    static Models.Request adapt(Models.Request request, String owner) {
        List<Message> history = new ArrayList<>();
        Optional<String> foreignReply = Optional.empty();
        for (Message message : request.history()) {
            if (message.role() == Message.Role.ASSISTANT) {
                ReasoningState state = message.reasoningState();
                foreignReply =
                        state != null && state.owner().equals(owner) ? Optional.empty() : Optional.of(message.id());
            }
            history.add(foreignReply.map(reply -> withNewIds(message, reply)).orElse(message));
        }
        return request.with(history);
    }

    static String callId(UUID source) {
        return source.toString().replace("-", "").substring(0, ID_LENGTH);
    }

    private static Message withNewIds(Message message, String replyId) {
        List<ToolRequest> calls = message.toolCalls().stream()
                .map(call -> new ToolRequest(
                        callId(UUID.nameUUIDFromBytes((replyId + call.id()).getBytes(UTF_8))),
                        call.tool(),
                        call.arguments()))
                .toList();
        return message.withContent(message.text(), message.reasoning(), calls).withReasoningState(null);
    }
}
