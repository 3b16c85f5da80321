package dev.gearloop.api;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The harness's scheduler. Thread-safe. A harness need implement only {@link #create} and {@link #catalog}. */
public interface ScheduleService {
    /**
     * Adds a task, durably, whose prompt will be delivered into {@code owner}.
     *
     * @throws ToolException if the task is refused, as when nothing can deliver into that session
     */
    ScheduledTask create(Session owner, String title, String prompt, Schedule schedule) throws IOException;

    /**
     * Returns the tasks of all sessions, and changes nothing.
     *
     * @throws IOException if the store cannot be read, which must never look like an empty catalog
     */
    List<ScheduledTask> catalog() throws IOException;

    /** Returns the tasks that left the catalog for a known reason, the oldest first. The record outlives the process. */
    default List<Departure> departures() throws IOException {
        return List.of();
    }

    /**
     * Returns the provenance that a task's session had when it made the task. Without it, {@link
     * PluginContext#provenanceOf} that session decides.
     *
     * @since 0.2.0
     */
    default Optional<Provenance> provenance(String taskId) throws IOException {
        return Optional.empty();
    }

    /**
     * Returns more of a task in the {@link #catalog}.
     *
     * @since 0.2.0
     */
    default TaskDetails details(String taskId) throws IOException {
        return TaskDetails.NONE;
    }

    /**
     * Adds a task again that was lost, as {@link #create} does. The user is told that it was restored.
     *
     * @throws ToolException also if this scheduler cannot keep the details
     * @since 0.2.0
     */
    default ScheduledTask restore(Session owner, String title, String prompt, Schedule schedule, TaskDetails details)
            throws IOException {
        if (!details.equals(TaskDetails.NONE)) {
            throw new ToolException("unsupported", "This harness's scheduler cannot pause or end a task");
        }
        return create(owner, title, prompt, schedule);
    }

    /**
     * Changes a task, durably. Of the details, only the pause and the two limits are taken.
     *
     * @throws ToolException if the change is refused, or this scheduler cannot change tasks
     * @since 0.2.0
     */
    default void update(String taskId, String title, String prompt, Schedule schedule, TaskDetails details)
            throws IOException {
        throw new ToolException("unsupported", "This harness's scheduler cannot change a task");
    }

    /** A task as it was when it left. */
    record Departure(ScheduledTask task, Reason reason, Instant at) {}

    /** Why a task left. */
    enum Reason {
        DELETED,
        /** The user changed it, so this version is no longer wanted. */
        EDITED,
        SESSION_STOPPED
    }
}
