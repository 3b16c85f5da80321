package dev.gearloop.core.model;

import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.ToolRequest;
import dev.gearloop.host.ToolDescriptor;
import java.time.Instant;
import java.util.List;

/** The models that the harness can reach. */
public interface Models {
    /** Hears a reply as it grows. Each call brings only the new part. */
    interface Listener {
        void onPart(String text, String reasoning);
    }

    record Request(String instructions, List<Message> history, List<ToolDescriptor> tools) {
        public boolean isStandalone() {
            return history.size() == 1 && history.get(0).turnId().isEmpty();
        }

        /** A question that belongs to no conversation. */
        public static Request standalone(String instructions, String input) {
            return new Request(
                    instructions, List.of(Message.of("", Message.Role.USER, input, Instant.EPOCH)), List.of());
        }
    }

    record Reply(String text, String reasoning, List<ToolRequest> toolCalls) {}

    /** Returns the names of the models. The first is the one to chat with. */
    List<String> routes();

    Reply complete(String route, Request request, Listener listener) throws ModelFailure, InterruptedException;
}
