package dev.gearloop.tasks.model;

import dev.gearloop.api.ScheduleService;
import java.util.List;
import java.util.Map;

/**
 * What the scheduler holds.
 *
 * @param departures the oldest first, each under both of its {@link #departureKey}s
 * @param departedBefore how many of each key's departures there were before the tasks were read
 */
public record LiveSchedule(
        List<LiveTask> tasks,
        Map<String, List<ScheduleService.Reason>> departures,
        Map<String, Integer> departedBefore) {
    /** Names the departures of one task with some content or, without an id, of all that have it. */
    public static String departureKey(String key, String taskId) {
        return key.replaceFirst("\\..*", "") + "/" + taskId;
    }
}
