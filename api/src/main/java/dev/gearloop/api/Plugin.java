package dev.gearloop.api;

import java.util.List;

/**
 * Tools and hooks. Override what you need.
 *
 * <p><b>Order.</b> {@link #tools} and {@link #panels} are read after creation, and again after {@link
 * PluginContext#toolsChanged}. A turn has one or more
 * {@link #onStep} calls, with tool calls between them, and then one {@link #onTurnEnd}. Across plugins, hooks run in the
 * order of plugin ids. {@link #close} comes last.
 *
 * <p><b>Threading.</b> Methods run on threads that the host owns, with the plugin's class loader as the context class
 * loader. Sessions run concurrently, and idle ticks run beside them, so a plugin must be thread-safe.
 *
 * <p><b>Failure.</b> A hook that throws, or outlasts its time limit and is interrupted, is logged under the plugin's name
 * and skipped. The turn goes on. {@link #beforeTool} and {@link #afterTool} are the exception: they fail closed.
 */
public interface Plugin extends AutoCloseable {
    /** Returns the tools, in the order in which the model should see them. One that is unusable is reported and left out. */
    default List<Tool<?, ?>> tools() {
        return List.of();
    }

    /** Returns the views that a UI may offer. */
    default List<Panel> panels() {
        return List.of();
    }

    /**
     * Runs before tools are listed, and before a call of an unknown tool fails. It is for tools that are slow to find, such
     * as another program's: find them here, and call {@link PluginContext#toolsChanged}. A process that needs none of them
     * then never pays for them. It runs often, so be quick once they are known. The time limit is 90 seconds.
     *
     * @since 0.2.0
     */
    default void onToolLookup(ToolLookup lookup) {}

    /** Runs before each model request and may add context to it. The user is waiting; the time limit is 5 seconds. */
    default StepResult onStep(Step step) {
        return StepResult.none();
    }

    /**
     * Decides about a call of any tool, by any caller, after its input is validated and before a person is asked. The factory
     * should return true from {@link PluginFactory#interceptsTools}.
     *
     * <p>Plugins are asked in the order of their ids, and the first denial ends the call. If one rewrites the arguments, those
     * before it are asked again, so every plugin sees what will really run. Each plugin's first rewrite counts, and no later one.
     * A person's own call needs no approval unless it was rewritten.
     *
     * <p>If this method throws, or outlasts its limit of 10 seconds, the call is denied.
     *
     * @since 0.2.0
     */
    default ToolDecision beforeTool(ToolUse use) {
        return ToolDecision.pass();
    }

    /**
     * May change the outcome of a tool that has run, whether it succeeded or failed. Plugins are asked in the order of their
     * ids. A changed value is validated against the tool's output schema again. Progress messages do not pass through here.
     *
     * <p>If this method throws, or outlasts its limit of 10 seconds, the result is withheld from the caller.
     *
     * @since 0.2.0
     */
    default ToolOutcome afterTool(ToolEnd end) {
        return end.outcome();
    }

    /** Runs after a turn, with what was said in it. The time limit is 10 seconds. */
    default void onTurnEnd(TurnEnd end) {}

    /**
     * Runs when a harness stops a session or leaves it, after its last turn. Release what the session held. Not every harness
     * says so, and a killed one never does. The time limit is 10 seconds.
     *
     * @since 0.2.0
     */
    default void onSessionEnd(SessionEnd end) {}

    /** Runs soon after this process changes scheduled tasks; other processes' changes are not announced. The time limit is 10 seconds. */
    default void onScheduleChange(ScheduleChange change) {}

    /**
     * Runs about every 60 seconds, outside any session. Within a process it never overlaps itself, and it delays no step.
     * The time limit is 10 minutes. For rarer work, see {@link PluginContext#cadence}.
     */
    default void onIdleTick(IdleTick tick) {}

    /**
     * Runs when a person asks what is wrong, as with {@code gearloop doctor}. Report what is configured but not happening.
     * The time limit is 2 minutes. If this method throws, that is reported as a failure.
     *
     * @since 0.2.0
     */
    default void onHealthCheck(HealthCheck check) {}

    /**
     * Removes for good what this plugin holds of one workspace. It must be safe to repeat. If it throws, the other plugins
     * still run, and the caller is told that the erasure is not complete. The time limit is 10 minutes.
     *
     * @since 0.2.0
     */
    default void onErase(Erasure erasure) {}

    /**
     * Releases threads and files, after calls in flight have returned or run out of time. The time limit is 30 seconds. A
     * killed process never gets here, so durability must not depend on it.
     */
    @Override
    default void close() {}

    /**
     * Says how far data from some place may be kept. The host asks every plugin that {@linkplain
     * PluginFactory#hasRetentionRules has rules}, and the strictest answer holds for all plugins. It is called often and
     * on any thread, so it must be quick and must not ask the host in turn. A failure counts as {@link Retention#NONE}.
     *
     * @since 0.2.0
     */
    default Retention retention(Provenance provenance) {
        return Retention.SYNCED;
    }
}
