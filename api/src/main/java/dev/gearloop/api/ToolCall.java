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
}
