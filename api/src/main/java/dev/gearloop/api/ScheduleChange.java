package dev.gearloop.api;

import java.util.List;

/** Says that this process created, changed, ran or removed a task. {@link ScheduleService#catalog} shows the result. */
public interface ScheduleChange {
    /** Returns the ids of the tasks concerned. */
    List<String> taskIds();
}
