package dev.gearloop.core.model;

import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.ReasoningState;
import dev.gearloop.core.history.TokenCount;
import dev.gearloop.core.history.ToolRequest;
import dev.gearloop.host.ToolDescriptor;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The models that the harness can reach. */
public interface Models {
    /** Hears a reply as it grows. Each call brings only the new part. */
    interface Listener {
        void onPart(String text, String reasoning);

        /** Hears what a request cost, even if its reply is not whole. */
        default void onTokens(TokenCount tokens) {}
    }

    /**
     * What a model is sent.
     *
     * @param zone the user's, in which the model is told when each prompt was sent
     */
    record Request(String instructions, List<Message> history, List<ToolDescriptor> tools, ZoneId zone) {
        public Request with(List<Message> otherHistory) {
            return new Request(instructions, otherHistory, tools, zone);
        }

        public boolean isStandalone() {
            return history.size() == 1 && history.get(0).turnId().isEmpty();
        }

        /** A short question with the real tools, because many a model answers without them and refuses them. */
        public static Request connectionTest(List<ToolDescriptor> tools) {
            return new Request(
                    "This is a connection test.",
                    List.of(Message.of("", Message.Role.USER, "Reply with the word OK.", Instant.EPOCH)),
                    tools,
                    ZoneOffset.UTC);
        }

        /** A question that belongs to no conversation. */
        public static Request standalone(String instructions, String input) {
            return new Request(
                    instructions,
                    List.of(Message.of("", Message.Role.USER, input, Instant.EPOCH)),
                    List.of(),
                    ZoneOffset.UTC);
        }
    }

    record Reply(
            String text,
            String reasoning,
            List<ToolRequest> toolCalls,
            @Nullable ReasoningState reasoningState) {
        public Reply(String text, String reasoning, List<ToolRequest> toolCalls) {
            this(text, reasoning, toolCalls, /* reasoningState= */ null);
        }
    }

    /** Returns the names of the models. The first is the one to chat with. */
    List<String> routes();

    Reply complete(String route, Request request, Listener listener) throws ModelFailure, InterruptedException;
}
