package dev.gearloop.scheduler.internal;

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
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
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
    private static final Pattern MOMENT = Pattern.compile(
            "(?i)(.*?\\d{4}.*?|today|tomorrow|[a-z]+day)(?:(?<=\\d)T|,? +(?:at +)?)(\\d[\\d:.h]*(?: ?[ap]\\.?m\\.?)?|noon|midnight) ?(Z|[+-]\\d\\d(?::?\\d\\d)?|(?<= )[a-z][\\w/+-]*)?");
    private static final Pattern TIME_FIRST = Pattern.compile(
            "(?i)(?:at )?(\\d\\d?(?::\\d\\d)? ?[ap]m|\\d\\d?:\\d\\d|noon|midnight)(?:,? +(?:on )?(.+))?");
    private static final List<DateTimeFormatter> DATES = Stream.of(
                    "uuuu-M-d", "uuuu/M/d", "d.M.uuuu", "d MMM uuuu", "d MMMM uuuu", "MMM d uuuu", "MMMM d uuuu")
            .map(pattern -> new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT))
            .toList();
    // Each stands for several zones, or for one half of a zone's year, so it is only a hint.
    private static final Map<String, String> ABBREVIATIONS = Map.of(
            "P[SD]?T",
            "America/Los_Angeles",
            "M[SD]?T",
            "America/Denver",
            "C[SD]?T",
            "America/Chicago",
            "E[SD]?T",
            "America/New_York",
            "AK[SD]T",
            "America/Anchorage",
            "BST",
            "Europe/London",
            "CEST|MES?Z",
            "Europe/Berlin",
            "IST",
            "Asia/Kolkata",
            "JST",
            "Asia/Tokyo",
            "AE[SD]T",
            "Australia/Sydney");
    private static final int MAX_LENGTH = 200;

    private TypedTimes() {}

    static LocalTime time(String text) {
        try {
            String plain = text.strip()
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("^at ", "")
                    .replaceFirst(" ?(o'clock|uhr|h)$", "")
                    .replaceFirst("([ap])\\.m\\.?$", "$1m")
                    .replaceFirst("^(noon|midday)$", "12:00")
                    .replaceFirst("^midnight$", "0:00")
                    .replaceFirst("^(\\d\\d?)[.h]?(\\d\\d)(?![\\d:])", "$1:$2")
                    .replaceFirst("^\\d\\d?$", "$0:00");
            return LocalTime.parse(plain, TIME).truncatedTo(ChronoUnit.MILLIS);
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
        ABBREVIATIONS.forEach((abbreviation, usual) -> {
            if (name.toUpperCase(Locale.ROOT).matches(abbreviation)) {
                throw new ToolException(
                        "invalid_time_zone",
                        "'" + name + "' can mean several time zones; did you mean '" + usual + "'?");
            }
        });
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

    /** Reads a date and a time. Without an offset or a zone, they are in that of {@code now}. */
    static Instant instant(String text, ZonedDateTime now) {
        Matcher parts = MOMENT.matcher(dateFirst(StringUtils.left(text.strip(), MAX_LENGTH), now));
        try {
            if (!parts.matches()) {
                throw new DateTimeException("give both, like 2027-01-15 09:00 or tomorrow 9am");
            }
            ZoneId actual = zone(parts.group(3), now.getZone());
            LocalDateTime local = date(
                            parts.group(1), now.withZoneSameInstant(actual).toLocalDate())
                    .orElseThrow(() ->
                            new DateTimeException("write the year first, like 2027-01-15, or the month as a word"))
                    .atTime(time(parts.group(2)));
            ZoneOffsetTransition change = actual.getRules().getTransition(local);
            return change != null && change.isGap()
                    ? change.getInstant()
                    : local.atZone(actual).toInstant();
        } catch (DateTimeException e) {
            throw new ToolException("invalid_rule", "'" + text + "' is not a date and time: " + e.getMessage(), e);
        }
    }

    /** Turns "9am tomorrow" around, and takes a time alone for the next time that the clock shows it. */
    private static String dateFirst(String text, ZonedDateTime now) {
        Matcher parts = TIME_FIRST.matcher(text);
        if (!parts.matches()) {
            return text;
        }
        String date = parts.group(2);
        if (date == null) {
            date = time(parts.group(1)).isAfter(now.toLocalTime()) ? "today" : "tomorrow";
        }
        return date + " " + parts.group(1);
    }

    /** Reads the end of a task. A date alone lasts to its last moment. */
    static Instant end(String text, ZonedDateTime now) {
        return date(text, now.toLocalDate())
                .map(date ->
                        date.plusDays(1).atStartOfDay(now.getZone()).toInstant().minusMillis(1))
                .orElseGet(() -> instant(text, now));
    }

    /** Numbers between slashes with the year last are not read, because the day and the month could be either. */
    private static Optional<LocalDate> date(String text, LocalDate today) {
        String plain = StringUtils.normalizeSpace(text.replace(',', ' '))
                .toLowerCase(Locale.ROOT)
                .replaceFirst("(?<=\\d)(st|nd|rd|th)", "");
        if (plain.matches("today|tomorrow")) {
            return Optional.of(plain.equals("today") ? today : today.plusDays(1));
        }
        for (DayOfWeek day : DayOfWeek.values()) {
            if (day.name().equalsIgnoreCase(plain)) {
                return Optional.of(today.with(TemporalAdjusters.next(day)));
            }
        }
        for (DateTimeFormatter format : DATES) {
            try {
                return Optional.of(LocalDate.parse(plain, format));
            } catch (DateTimeParseException otherForm) {
                // The next may fit.
            }
        }
        return Optional.empty();
    }

    /** Reads numbers, names and ranges, as a list or as one text. */
    static Set<DayOfWeek> weekdays(JsonNode typed) {
        String text = (typed.isArray() ? typed.valueStream() : Stream.of(typed))
                .map(day -> day.isString() ? day.asString() : day.toString())
                .collect(joining(","))
                .strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\b(every|on|and)\\b", " ")
                .strip()
                .replaceAll(" (to|through) ", "-")
                .replaceAll("weekdays?", "1-5")
                .replaceAll("weekends?", "6-7")
                .replaceAll("(mon|tue|wed|thu|fri|sat|sun)[a-z]*", "$1")
                .replaceAll("\\s*-\\s*", "-")
                .replaceAll("[\\s,;]+", ",");
        try {
            CronRule rule = CronRule.parse("0 0 * * " + text);
            if (rule.weekdays().placesInMonth().isEmpty()) {
                return rule.daysOfWeek();
            }
            throw new ToolException("invalid_rule", "Only cron takes L and #");
        } catch (ToolException e) {
            throw new ToolException(
                    "invalid_rule", typed + " does not name weekdays; write [1, 3, 5] with Monday as 1, or mon-fri", e);
        }
    }
}
