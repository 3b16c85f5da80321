package dev.gearloop.api;

/** One call of a tool. Thread-safe. */
public interface ToolCall {
    Session session();

    /** Returns whether the caller gave up or time ran out. The handler's thread is interrupted too. */
    boolean isCancelled();

    /**
     * Tells the caller how far the work is.
     *
     * @param total what {@code done} will reach, or 0 if that is unknown
     */
    void progress(long done, long total, String message);

    /**
     * Adds an image or a file to the result. The result's text names it, for a reader that cannot be shown it. If the call
     * fails, its attachments are dropped.
     *
     * @throws ToolException if the result would have more than 16 attachments, or more than 8 MB of them
     * @since 0.2.0
     */
    default void attach(Attachment attachment) {
        throw new UnsupportedOperationException("Only a call that the host makes can have attachments");
    }

    /**
     * Returns who made the call. Only a person's has not been chosen by a model.
     *
     * @since 0.2.0
     */
    default ToolUse.Caller caller() {
        return ToolUse.Caller.MODEL;
    }
}
