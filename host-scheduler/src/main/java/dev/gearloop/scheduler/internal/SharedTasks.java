package dev.gearloop.scheduler.internal;

import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/**
 * The tasks that replicas share, and a queue of their wake-ups. Whenever a task has a {@linkplain TaskRow#wakeAt time to
 * wake}, the same transaction queues a wake-up, which one replica takes.
 */
public interface SharedTasks extends TaskStore {
    /** Runs a task that was woken. */
    interface Handler {
        /**
         * Returns when to be woken again, if it was too early.
         *
         * @param wakeUpId stays the same if the wake-up is repeated, because this threw or its replica died
         */
        Optional<Instant> wake(String taskId, String wakeUpId) throws IOException, InterruptedException;
    }

    /** Has this replica take wake-ups from now on. */
    void takeWakeUps(Handler handler);

    /** Leaves further wake-ups to other replicas. Those that are taken go on. */
    void leaveWakeUps();

    /** Returns whether a wake-up is due and not taken, or this replica is handling one. */
    boolean isBusy() throws IOException;
}
