package dev.gearloop.scheduler.internal;

import dev.gearloop.api.ScheduleService;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where tasks are kept. Several processes may share a store. Thread-safe. */
public interface TaskStore {
    /** Changes the tasks in place. */
    interface Change<T> {
        T apply(TaskEdit edit) throws IOException;
    }

    /** Returns the tasks by their ids, the oldest first. */
    Map<String, TaskRow> read() throws IOException;

    /** Returns a task, perhaps as it was when the store was last read. It is for what never changes, such as the owner. */
    default Optional<TaskRow> lastKnown(String id) throws IOException {
        return Optional.ofNullable(read().get(id));
    }

    /** Applies a change while nobody else can, and returns once it is durable. If the change throws, nothing is saved. */
    <T> T update(Change<T> change) throws IOException;

    List<ScheduleService.Departure> departures() throws IOException;
}
