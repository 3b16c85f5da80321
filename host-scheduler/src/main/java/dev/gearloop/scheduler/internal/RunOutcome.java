package dev.gearloop.scheduler.internal;

/**
 * How the delivery of a task's prompt went.
 *
 * @param text the reply, or why there is none
 */
public record RunOutcome(Kind kind, String text) {
    public enum Kind {
        REPLIED,
        /** No model took the prompt, so it is safe to send it again. */
        NEVER_ARRIVED,
        /** The prompt may have arrived, so it is never sent again unasked. */
        FAILED
    }
}
