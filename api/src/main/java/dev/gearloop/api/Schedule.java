package dev.gearloop.api;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/** When a task runs. A {@link ScheduleService} refuses a schedule that can never fire. */
public sealed interface Schedule {
    /** Once, a while after the task is created. */
    record After(Duration delay) implements Schedule {}

    /** Once, at an instant. */
    record At(Instant instant) implements Schedule {}

    /** At a fixed interval of elapsed time, counted from the task's creation. */
    record Every(Duration interval) implements Schedule {}

    /** Each day. A time in a daylight-saving gap fires as the gap ends; in a repeated hour, at the earlier instant. */
    record Daily(LocalTime time, ZoneId zone) implements Schedule {}

    /** As {@link Daily}, on some days of the week. */
    record Weekly(LocalTime time, ZoneId zone, Set<DayOfWeek> weekdays) implements Schedule {
        public Weekly {
            weekdays = Collections.unmodifiableSet(new TreeSet<>(weekdays));
        }
    }

    /** By a five-field cron expression. One whose minute or hour begins with {@code *} follows the wall clock. */
    record Cron(String expression, ZoneId zone) implements Schedule {}
}
