package dev.gearloop.scheduler.internal;

import dev.gearloop.api.Schedule;
import dev.gearloop.api.ToolException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneRules;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** When schedules fire. */
final class NextRun {
    // 29 February on a given weekday can be 40 years away.
    private static final int YEARS_SEARCHED = 41;
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");
    private static final Duration SHORTEST_INTERVAL = Duration.ofSeconds(60);

    /** What happens to a time of day that a change of the clocks skips or repeats. */
    private enum ClockChange {
        /** It fires once: at the first of the two, or at the end of the gap. */
        FIRE_ONCE,
        /** It fires whenever the wall clock shows it: twice, or not at all. */
        FOLLOW_WALL_CLOCK
    }

    private NextRun() {}

    /** Returns the first run of a new task, or refuses the schedule. */
    static Instant first(Schedule schedule, Instant now) {
        if (schedule instanceof Schedule.After after) {
            if (after.delay().toSeconds() < 1) {
                throw new ToolException("invalid_rule", "after_seconds must be 1 or more");
            }
            return plus(now, after.delay());
        }
        if (schedule instanceof Schedule.At at) {
            if (!at.instant().isAfter(now)) {
                throw new ToolException(
                        "not_future",
                        at.instant() + " is not in the future; it is now " + now.truncatedTo(ChronoUnit.SECONDS));
            }
            return plus(now, Duration.between(now, at.instant()));
        }
        if (schedule instanceof Schedule.Every every) {
            if (every.interval().compareTo(SHORTEST_INTERVAL) < 0) {
                throw new ToolException("frequency_too_high", "every_seconds must be 60 or more");
            }
            return plus(now, every.interval());
        }
        return after(schedule, now, now)
                .orElseThrow(() -> new ToolException(
                        "invalid_rule",
                        "This schedule never fires: no date has the day, month and weekday that it names"));
    }

    /** Returns the first run strictly after {@code now}, of a task that was last due at {@code due}. */
    static Optional<Instant> after(Schedule schedule, Instant due, Instant now) {
        if (schedule instanceof Schedule.Every every) {
            long missed = Duration.between(due, now).dividedBy(every.interval());
            return Optional.of(due.plus(every.interval().multipliedBy(Math.max(0, missed) + 1)));
        }
        if (schedule instanceof Schedule.Daily daily) {
            return onCalendar(now, daily.zone(), date -> true, List.of(daily.time()), ClockChange.FIRE_ONCE);
        }
        if (schedule instanceof Schedule.Weekly weekly) {
            return onCalendar(
                    now,
                    weekly.zone(),
                    date -> weekly.weekdays().contains(date.getDayOfWeek()),
                    List.of(weekly.time()),
                    ClockChange.FIRE_ONCE);
        }
        if (schedule instanceof Schedule.Cron cron) {
            CronRule rule = CronRule.parse(cron.expression());
            ClockChange change = rule.followsWallClock() ? ClockChange.FOLLOW_WALL_CLOCK : ClockChange.FIRE_ONCE;
            return onCalendar(now, cron.zone(), rule::runsOn, rule.times(), change);
        }
        return Optional.empty();
    }

    /** Returns a run and those that follow it. */
    static Stream<Instant> from(Schedule schedule, Instant first) {
        return Stream.iterate(
                        Optional.of(first), Optional::isPresent, last -> last.flatMap(due -> after(schedule, due, due)))
                .flatMap(Optional::stream);
    }

    static Optional<ZoneId> zoneOf(Schedule schedule) {
        if (schedule instanceof Schedule.Daily daily) {
            return Optional.of(daily.zone());
        }
        if (schedule instanceof Schedule.Weekly weekly) {
            return Optional.of(weekly.zone());
        }
        return schedule instanceof Schedule.Cron cron ? Optional.of(cron.zone()) : Optional.empty();
    }

    private static Optional<Instant> onCalendar(
            Instant now, ZoneId zone, Predicate<LocalDate> runsOn, List<LocalTime> times, ClockChange change) {
        LocalDate start = LocalDate.ofInstant(now, zone).minusDays(1);
        Function<LocalDate, Optional<Instant>> firstRunOn = date -> times.stream()
                .flatMap(time -> instants(date.atTime(time), zone.getRules(), change))
                .filter(now::isBefore)
                .min(Comparator.naturalOrder());
        return start.datesUntil(start.plusYears(YEARS_SEARCHED))
                .filter(runsOn)
                .map(firstRunOn)
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Stream<Instant> instants(LocalDateTime local, ZoneRules rules, ClockChange change) {
        Stream<Instant> shown = rules.getValidOffsets(local).stream().map(local::toInstant);
        if (change == ClockChange.FOLLOW_WALL_CLOCK) {
            return shown;
        }
        return Stream.of(shown.min(Comparator.naturalOrder())
                .orElseGet(() -> rules.getTransition(local).getInstant()));
    }

    private static Instant plus(Instant now, Duration wait) {
        if (wait.compareTo(Duration.between(now, LATEST)) > 0) {
            throw new ToolException("time_out_of_range", "The first run would be after the year 9999");
        }
        return now.plus(wait).truncatedTo(ChronoUnit.MILLIS);
    }
}
