package dev.gearloop.scheduler;

import org.jspecify.annotations.Nullable;

/**
 * Delivers a due prompt to its session. It is called on the scheduler's threads, for up to eight tasks at once.
 *
 * @since 0.2.0
 */
@FunctionalInterface
public interface TaskDelivery {
    /**
     * Runs a turn with the task's prompt, and returns the reply, which the task's history shows. If it throws, a scheduled run
     * is tried again after two minutes, three times in all.
     *
     * @throws FinalFailure to fail the run at once, as when the model may have acted already
     */
    @Nullable
    String deliver(TaskRun run) throws Exception;

    /** A failure after which the run must not be tried again. */
    final class FinalFailure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public FinalFailure(String message) {
            super(message);
        }
    }
}
