package dev.gearloop.scheduler.internal;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** What the scheduler needs from the harness whose sessions own the tasks. */
public interface TaskSessions {
    /** Saves a session that is about to own a task, so that it is there when the task is due. */
    void save(TaskOwner owner) throws IOException;

    /** Returns whether prompts can be answered now. While they cannot, due tasks wait. */
    boolean canDeliver();

    /** Starts a turn with a task's prompt. The result completes at its first reply, or when it fails. */
    CompletableFuture<RunOutcome> deliver(DueRun run) throws IOException;
}
