package dev.gearloop.host;

import dev.gearloop.api.Retention;
import dev.gearloop.api.Step;
import dev.gearloop.api.Turn;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One conversation's way into the plugins. Thread-safe. Not for implementing: it may gain methods. */
public interface HostSession {
    String id();

    /**
     * Returns how far the rules let this session's data be kept now. Ask before you store any of it yourself.
     *
     * @since 0.2.0
     */
    default Retention retention() {
        return Retention.NONE;
    }

    /**
     * Runs the step hooks for a cause that has no prompt, such as the start of a session.
     *
     * @since 0.2.0
     */
    default StepContext stepWithoutPrompt(Step.Cause cause) {
        return step(cause, /* prompt= */ null);
    }

    /** Runs the step hooks for a user's prompt. */
    default StepContext step(String prompt) {
        return step(Step.Cause.PROMPT, prompt);
    }

    /**
     * Runs the step hooks. Call it before each model request, and append the result after the history for good: the host
     * counts it as delivered and will not give it again.
     */
    StepContext step(Step.Cause cause, @Nullable String prompt);

    /** Says that earlier context has left the history, so that plugins may add it again. */
    void compacted();

    /** Calls a tool for a model. */
    default ToolResult call(String tool, String argumentsJson) {
        return call(tool, argumentsJson, CallOptions.byModel());
    }

    /**
     * Calls a tool and waits for it. A failure is a result, never an exception. To cancel the call, interrupt the calling
     * thread; its interrupt status stays set.
     */
    ToolResult call(String tool, String argumentsJson, CallOptions options);

    /** Runs the turn-end hooks for a user's prompt and its reply. */
    void endTurn(String prompt, String reply);

    /** Runs the turn-end hooks. */
    void endTurn(Turn turn);

    /**
     * Runs the turn-end hooks for a turn whose origin its speakers do not show, such as a prompt that the harness wrote
     * in the user's place. A subagent's turn is a subagent's, whatever is said here.
     *
     * @since 0.2.0
     */
    default void endTurn(Turn turn, Turn.Origin origin) {
        throw new UnsupportedOperationException("Only the host's own sessions can name a turn's origin");
    }

    /** Describes a session. */
    interface Builder {
        /** Sets the folder that the agent works in. The default is the process's. */
        Builder workingDirectory(Path directory);

        /** Marks the session as a subagent's. */
        Builder subagent();

        /** Says that the harness can deliver scheduled prompts to the session. */
        Builder acceptingDeliveries();

        /** Names the session's workspace, instead of deriving it from the working directory. */
        Builder workspace(String key);

        /** Names the session's workspace and keeps it from all others, and from everything global. */
        Builder confinedTo(String workspaceKey);

        /** Sets how many characters all plugins together may add in one step. The default is 8,000. */
        Builder stepBudget(int characters);

        /** Keeps the record of delivered context in a file, for a conversation that outlives this process. */
        Builder contextRecord(Path file);

        /**
         * Keeps the session's data more strictly than the rules do, as for a private chat.
         *
         * @since 0.2.0
         */
        default Builder restrictedTo(Retention retention) {
            throw new UnsupportedOperationException("Only the host's own builder can restrict a session");
        }

        HostSession open();
    }
}
