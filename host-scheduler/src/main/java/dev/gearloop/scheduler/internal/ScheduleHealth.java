package dev.gearloop.scheduler.internal;

import static java.util.stream.Collectors.groupingBy;

import dev.gearloop.api.HealthCheck;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** What {@code doctor} says of the tasks. */
record ScheduleHealth(Scheduler scheduler, Clock clock) {
    private static final Duration RESTORE_SHOWN = Duration.ofDays(7);

    void check(HealthCheck check) {
        try {
            Collection<TaskRow> rows = scheduler.store().read().values();
            List<TaskRow> active = rows.stream().filter(TaskRow::active).toList();
            if (!active.isEmpty()) {
                check.report(HealthCheck.Severity.OK, "Scheduled tasks: " + active.size());
            }
            for (List<TaskRow> alike : active.stream()
                    .collect(groupingBy(TaskRow::hasStandaloneOwner))
                    .values()) {
                scheduler
                        .obstacle(alike.get(0))
                        .ifPresent(obstacle -> check.report(
                                HealthCheck.Severity.WARNING,
                                Texts.count(alike.size(), "task waits", "tasks wait") + ", and "
                                        + StringUtils.uncapitalize(obstacle)));
            }
            TaskNews news = new TaskNews(scheduler.store(), clock);
            news.failures(active).forEach(line -> check.report(HealthCheck.Severity.FAILURE, line));
            news.restores(rows.stream()
                            .filter(row -> row.past().restoredAt() != null
                                    && row.past()
                                            .restoredAt()
                                            .isAfter(clock.instant().minus(RESTORE_SHOWN)))
                            .toList())
                    .ifPresent(line -> check.report(HealthCheck.Severity.WARNING, line));
        } catch (IOException e) {
            check.report(HealthCheck.Severity.FAILURE, String.valueOf(e.getMessage()));
        }
    }
}
