package dev.gearloop.api;

/**
 * A call of a tool that has run, as {@link Plugin#afterTool} sees it. Thread-safe.
 *
 * @since 0.2.0
 */
public interface ToolEnd {
    /** Returns the call, with the arguments that it really ran with. */
    ToolUse use();

    /** Returns the outcome, as earlier plugins have left it. */
    ToolOutcome outcome();
}
