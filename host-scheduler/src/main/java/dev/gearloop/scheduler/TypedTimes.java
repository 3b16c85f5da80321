package dev.gearloop.scheduler;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.ToolException;
import dev.gearloop.support.Spelling;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Times, zones and weekdays as people type them. */
final class TypedTimes {
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("[h[:mm][ ]a][H:mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("]]")
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);
    private static final Pattern MOMENT =
            Pattern.compile("(?i)(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)[T ]+(.+?) ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?");

    private TypedTimes() {}

    static LocalTime time(String text) {
        try {
            return LocalTime.parse(text.strip(), TIME).truncatedTo(ChronoUnit.MILLIS);
        } catch (DateTimeException e) {
            throw new ToolException(
                    "invalid_rule", "'" + text + "' is not a time of day; write it like 9:00 or 17:30", e);
        }
    }

    static ZoneId zone(@Nullable String text, ZoneId machine) {
        if (text == null || text.isBlank()) {
            return machine;
        }
        String name = text.strip().replace(' ', '_');
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .orElse(name.toUpperCase(Locale.ROOT)));
        } catch (DateTimeException e) {
            throw new ToolException(
                    "invalid_time_zone",
                    "Name a zone like Europe/Berlin: "
                            + Spelling.unknown("time zone", name, new TreeSet<>(ZoneId.getAvailableZoneIds())),
                    e);
        }
    }

    /** Reads a date and a time. Without an offset, they are in {@code zone}. */
    static Instant instant(String text, ZoneId zone) {
        Matcher parts = MOMENT.matcher(text.strip());
        try {
            if (!parts.matches()) {
                throw new DateTimeException("write the year first, like 2027-01-15T09:00:00Z");
            }
            LocalDateTime local = LocalDate.of(
                            Integer.parseInt(parts.group(1)),
                            Integer.parseInt(parts.group(2)),
                            Integer.parseInt(parts.group(3)))
                    .atTime(time(parts.group(4)));
            ZoneId actual = zone(parts.group(5), zone);
            ZoneOffsetTransition change = actual.getRules().getTransition(local);
            return change != null && change.isGap()
                    ? change.getInstant()
                    : local.atZone(actual).toInstant();
        } catch (DateTimeException e) {
            throw new ToolException("invalid_rule", "'" + text + "' is not a date and time: " + e.getMessage(), e);
        }
    }

    /** Reads numbers, names and ranges, as a list or as one text. */
    static Set<DayOfWeek> weekdays(JsonNode typed) {
        String text = (typed.isArray() ? typed.valueStream() : Stream.of(typed))
                .map(day -> day.isString() ? day.asString() : day.toString())
                .collect(joining(","))
                .strip()
                .toLowerCase(Locale.ROOT)
                .replace("weekdays", "1-5")
                .replaceAll("weekends?", "6-7")
                .replaceAll("(mon|tue|wed|thu|fri|sat|sun)[a-z]*", "$1")
                .replaceAll("\\s*-\\s*", "-")
                .replaceAll("[\\s,;]+", ",");
        try {
            return CronRule.parse("0 0 * * " + text).daysOfWeek();
        } catch (ToolException e) {
            throw new ToolException(
                    "invalid_rule", typed + " does not name weekdays; write [1, 3, 5] with Monday as 1, or mon-fri", e);
        }
    }
}
