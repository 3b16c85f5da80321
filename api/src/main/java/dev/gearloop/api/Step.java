package dev.gearloop.api;

import java.util.Optional;

/** The moment before a model request. */
public interface Step {
    /** Why the step happens. */
    enum Cause {
        /** The session opened, resumed or was compacted, and there is no prompt yet. Not every harness has this step. */
        START,
        /** The user wrote a prompt. */
        PROMPT,
        /** The turn goes on, as after tool calls. */
        CONTINUATION,
        /** A scheduled prompt is being delivered. */
        SCHEDULED
    }

    Session session();

    Cause cause();

    /** Returns the prompt of a {@link Cause#PROMPT} or {@link Cause#SCHEDULED} step. */
    Optional<String> prompt();

    /**
     * Returns how many characters this plugin can count on. More is added only if the other plugins leave room. An item that
     * does not fit is reported and left out.
     */
    int budget();
}
