package dev.gearloop.tasks.source;

import dev.gearloop.api.ScheduleService;
import dev.gearloop.tasks.model.LiveSchedule;
import java.io.IOException;
import java.util.Optional;

/** A scheduler. */
public interface TaskSource {
    /** Returns the name under which this machine records the source's tasks, apart from any other's. */
    String name();

    /** Returns the name of the source that this one is not. */
    default String otherName() {
        return name().equals(DshSource.NAME) ? HarnessSource.NAME : DshSource.NAME;
    }

    boolean exists();

    LiveSchedule read() throws IOException;

    /** Returns the way to create tasks, unless the source is only read. */
    Optional<ScheduleService> scheduler();
}
