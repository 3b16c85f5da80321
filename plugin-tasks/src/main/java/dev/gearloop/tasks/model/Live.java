package dev.gearloop.tasks.model;

import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.SessionService;
import java.util.List;
import java.util.Map;

/**
 * What the scheduler holds.
 *
 * @param departures by key, the oldest first
 * @param departedBefore how many of each key's departures there were before the tasks were read
 */
public record Live(
        List<Armed> tasks, Map<String, List<ScheduleService.Reason>> departures, Map<String, Integer> departedBefore) {
    /** One task in the scheduler. */
    public record Armed(TaskRecord record, boolean active, String owner, SessionService.Presence ownerPresence) {}
}
