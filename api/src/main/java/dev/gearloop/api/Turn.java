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

    /**
     * What began a turn. Only a person's words count as the user's.
     *
     * @since 0.2.0
     */
    public enum Origin {
        PERSON,
        SCHEDULE,
        /** Another agent gave a subagent its prompt. */
        SUBAGENT,
        /** The harness wrote the prompt itself, as when it reports that a background job has ended. */
        HARNESS;

        /** Returns the origin that a turn's session and speakers show, for a harness that names none. */
        public static Origin of(Turn turn, Provenance provenance) {
            if (provenance.isSubagent()) {
                return SUBAGENT;
            }
            List<Speaker> speakers =
                    turn.messages().stream().map(Message::speaker).toList();
            if (speakers.contains(Speaker.USER)) {
                return PERSON;
            }
            return speakers.contains(Speaker.SCHEDULER) ? SCHEDULE : HARNESS;
        }
    }
}
