package dev.gearloop.scheduler.internal;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Runs the tasks that were made in another program's session, which cannot be given a prompt. */
public interface TaskRunner {
    /** For a harness that has no such sessions. */
    TaskRunner NONE = new TaskRunner() {
        @Override
        public boolean isChosen() {
            return false;
        }

        @Override
        public boolean canRun() {
            return false;
        }

        @Override
        public CompletableFuture<RunOutcome> run(String taskId, TaskOwner owner, String prompt) throws IOException {
            throw new IOException("This harness has no runner");
        }

        @Override
        public void wake() {}
    };

    /** Returns whether the user has chosen a runner. Until then no such task can be made. */
    boolean isChosen();

    /** Returns whether this process can run them now. */
    boolean canRun();

    /** Starts a run in the owner's folder. The result completes when the run is over, within its time limit. */
    CompletableFuture<RunOutcome> run(String taskId, TaskOwner owner, String prompt) throws IOException;

    /** Tries to start a process that will run them, because none is there. */
    void wake() throws IOException;
}
