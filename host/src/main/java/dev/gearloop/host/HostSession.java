package dev.gearloop.host;

import dev.gearloop.api.Retention;
import dev.gearloop.api.Step;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolDecision;
import dev.gearloop.api.ToolOutcome;
import dev.gearloop.api.Turn;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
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
     * Returns the tools to offer a model in this session. Ask before each request, since the list can change.
     *
     * @since 0.2.0
     */
    default List<ToolDescriptor> tools() {
        return allTools().stream()
                .filter(tool -> !tool.traits().contains(Tool.Trait.UI_ONLY))
                .toList();
    }

    /**
     * Returns this session's tools, also those that are for UIs only.
     *
     * @since 0.2.0
     */
    default List<ToolDescriptor> allTools() {
        return List.of();
    }

    /**
     * Returns the few tools that a model {@linkplain Tool.Builder#everyday needs daily}. No plugin is asked to look for more.
     *
     * @since 0.2.0
     */
    default List<ToolDescriptor> everydayTools() {
        return List.of();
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

    /**
     * Asks the plugins about a model's call of one of your harness's own tools. It is for you to refuse the call, to ask a
     * person, or to run it with the rewritten arguments, as the decision says.
     *
     * @since 0.2.0
     */
    default ToolDecision beforeOwnTool(String tool, String argumentsJson) {
        return ToolDecision.deny("Only the host's own sessions can ask the plugins");
    }

    /**
     * Shows the plugins how one of your harness's own tools ended, and returns what the model should get instead.
     *
     * @since 0.2.0
     */
    default ToolOutcome afterOwnTool(String tool, String argumentsJson, ToolOutcome outcome) {
        return ToolOutcome.failure("denied", "Only the host's own sessions can ask the plugins");
    }

    /** Runs the turn-end hooks for a user's prompt and its reply. */
    void endTurn(String prompt, String reply);

    /** Runs the turn-end hooks, also if the thread has been interrupted. */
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

    /**
     * Runs the session-end hooks, so that plugins release what the session held, such as its processes.
     *
     * @since 0.2.0
     */
    default void end() {}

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

        /**
         * Names the program that holds the conversation, for {@link dev.gearloop.api.Session#harness}.
         *
         * @throws IllegalArgumentException unless the name is spelt like a plugin id
         * @since 0.2.0
         */
        default Builder harness(String name) {
            throw new UnsupportedOperationException("Only the host's own builder can name a harness");
        }

        /**
         * Lets the host ask whether the text of a step's item is still in the history, for a harness whose window drops old
         * messages. It asks before each step, on the caller's thread. Plugins may then add again what has left.
         *
         * @since 0.2.0
         */
        default Builder history(Predicate<String> stillHolds) {
            throw new UnsupportedOperationException("Only the host's own builder can ask about the history");
        }

        HostSession open();
    }
}
