package dev.gearloop.api;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;

/**
 * What was said between a prompt and its last reply. Injected context and tool output are no part of it.
 *
 * @param id unique within the session
 */
public record Turn(String id, List<Message> messages) {
    public Turn {
        requireNonNull(id, "id");
        messages = List.copyOf(messages);
    }

    /** Who said something. */
    public enum Speaker {
        USER,
        ASSISTANT,
        /** A scheduled task, whose prompt nobody typed just now. */
        SCHEDULER
    }

    /** One thing that was said. */
    public record Message(Speaker speaker, String text, Instant at) {}
}
