package dev.gearloop.tasks.model;

import dev.gearloop.api.ScheduleService;
import java.util.List;
import java.util.Map;

/**
 * What the scheduler holds.
 *
 * @param departures by key, the oldest first
 * @param departedBefore how many of each key's departures there were before the tasks were read
 */
public record LiveSchedule(
        List<LiveTask> tasks,
        Map<String, List<ScheduleService.Reason>> departures,
        Map<String, Integer> departedBefore) {}
