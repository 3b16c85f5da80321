package dev.gearloop.scheduler.internal;

import dev.gearloop.api.ScheduleService;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * One change to a {@link TaskStore}, while it is being made.
 *
 * @param erasedSessions the sessions whose departures are to be dropped
 */
public record TaskEdit(Map<String, TaskRow> rows, List<Departed> departed, Set<String> erasedSessions) {
    /** A task as it was when it left. */
    public record Departed(TaskRow row, ScheduleService.Reason reason, Instant at) {}

    public TaskEdit(Map<String, TaskRow> before) {
        this(new LinkedHashMap<>(before), new ArrayList<>(), new HashSet<>());
    }

    /** Records why a task leaves, unless it had nothing left to do. */
    void depart(TaskRow row, ScheduleService.Reason reason, Instant now) {
        if (row.isUnfinished()) {
            departed.add(new Departed(row, reason, now));
        }
    }

    /** Changes a task that meets a condition, and returns it as it is then. */
    Optional<TaskRow> change(String id, Predicate<TaskRow> condition, UnaryOperator<TaskRow> change) {
        return Optional.ofNullable(
                rows.computeIfPresent(id, (key, row) -> condition.test(row) ? change.apply(row) : row));
    }
}
