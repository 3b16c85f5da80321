package dev.gearloop.taskformat;

import dev.gearloop.api.Schedule;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Says in plain words when a task runs. */
public final class RuleWords {
    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern("EEE d MMM uuuu ", Locale.ENGLISH);

    private RuleWords() {}

    /** Returns the rule for a reader in a zone. A rule in another zone names it. */
    public static String of(Schedule schedule, ZoneId reader) {
        return of(schedule, Optional.of(reader));
    }

    /** Returns the rule in words that are the same on every machine. */
    public static String anywhere(Schedule schedule) {
        return of(schedule, Optional.empty());
    }

    /** Spells an instant as the reader's clock shows it, to the second. */
    public static String moment(Instant instant, ZoneId reader) {
        ZonedDateTime local = instant.atZone(reader);
        return MOMENT.format(local) + local.toLocalTime().truncatedTo(ChronoUnit.SECONDS);
    }

    /** Words an interval, such as "every 2 hours". */
    public static String every(Duration interval) {
        long seconds = interval.toSeconds();
        ChronoUnit unit = Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES)
                .filter(large -> seconds % large.getDuration().toSeconds() == 0)
                .findFirst()
                .orElse(ChronoUnit.SECONDS);
        long count = seconds / unit.getDuration().toSeconds();
        String name = unit.name().toLowerCase(Locale.ROOT);
        return "every " + (count == 1 ? name.substring(0, name.length() - 1) : count + " " + name);
    }

    private static String of(Schedule schedule, Optional<ZoneId> reader) {
        if (schedule instanceof Schedule.Every every) {
            return every(every.interval());
        }
        if (schedule instanceof Schedule.Daily daily) {
            return "daily at " + daily.time() + zone(daily.zone(), reader);
        }
        if (schedule instanceof Schedule.Weekly weekly) {
            return weekdays(weekly.weekdays()) + " at " + weekly.time() + zone(weekly.zone(), reader);
        }
        if (schedule instanceof Schedule.Cron cron) {
            return CronWords.of(cron.expression()) + zone(cron.zone(), reader);
        }
        if (schedule instanceof Schedule.At at) {
            return "once, on "
                    + reader.map(zone -> moment(at.instant(), zone))
                            .orElse(moment(at.instant(), ZoneOffset.UTC) + " UTC");
        }
        return "once";
    }

    static String weekdays(Set<DayOfWeek> days) {
        if (days.size() == DayOfWeek.values().length) {
            return "daily";
        }
        return days.equals(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY))
                ? "Mondays to Fridays"
                : list(days.stream().sorted().map(day -> name(day) + "s").toList());
    }

    static String name(DayOfWeek day) {
        return day.getDisplayName(TextStyle.FULL, Locale.ENGLISH);
    }

    static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    private static String zone(ZoneId zone, Optional<ZoneId> reader) {
        return reader.map(ZoneId::getRules).equals(Optional.of(zone.getRules())) ? "" : " " + zone;
    }
}
