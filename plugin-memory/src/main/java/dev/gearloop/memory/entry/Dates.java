package dev.gearloop.memory.entry;

import dev.gearloop.support.Texts;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and times as people and programs write them. */
public final class Dates {
    private static final Pattern DATE_AND_TIME = Pattern.compile(
            "(?i)(?:[a-z]{3,9}day,? |(?:mon|tue|wed|thu|fri|sat|sun),? )?(.+?)(?:(?:T|,? +(?:at )?)(\\d\\d?:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?(?: ?[ap]m)?) ?(Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?)?");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([/.-])(\\d\\d?)\\2(\\d{4})");
    private static final int MAX_LENGTH = 80;

    private Dates() {}

    /**
     * Reads a date, a date and time, or Unix time. Without an offset it is in {@code zone}.
     *
     * @throws DateTimeException with the cause, also where day and month could be either way round
     */
    public static Instant instant(String typed, ZoneId zone) {
        String text = typed.strip();
        if (looksLikeIsoInstant(text)) {
            return Instant.parse(text);
        }
        if (text.matches("\\d{12,13}")) {
            return Instant.ofEpochMilli(Long.parseLong(text));
        }
        if (text.matches("\\d{9,10}(\\.\\d{1,9})?")) {
            return Instant.ofEpochMilli(Math.round(Double.parseDouble(text) * 1000));
        }
        Matcher parts = DATE_AND_TIME.matcher(text.replaceAll("\\h", " "));
        if (text.length() > MAX_LENGTH || !parts.matches()) {
            throw unreadable(text);
        }
        String typedTime = parts.group(2);
        String offset = parts.group(3);
        try {
            LocalTime time =
                    typedTime == null ? LocalTime.MIDNIGHT : LocalTime.parse(typedTime.replace(',', '.'), Formats.TIME);
            return date(parts.group(1))
                    .atTime(time)
                    .atZone(offset == null ? zone : ZoneId.of(offset.toUpperCase(Locale.ROOT)))
                    .toInstant();
        } catch (DateTimeParseException e) {
            throw unreadable(text);
        }
    }

    /** As {@link #instant}, but a date alone stands for the end of that day. */
    public static Instant end(String typed, ZoneId zone) {
        Instant start = instant(typed, zone);
        return typed.contains(":") || typed.strip().matches("[\\d.]{11,}|\\d{9,}")
                ? start
                : start.atZone(zone).plusDays(1).toInstant().minusMillis(1);
    }

    /** Spells an instant for people, like {@code 2027-01-15 09:00 UTC+01:00}. */
    public static String toMinute(Instant instant, ZoneId zone) {
        ZonedDateTime local = instant.atZone(zone);
        // A zone's name would load megabytes of locale data.
        String offset = local.getOffset().equals(ZoneOffset.UTC) ? "UTC" : "UTC" + local.getOffset();
        return local.toLocalDate() + " " + local.toLocalTime().truncatedTo(ChronoUnit.MINUTES) + " " + offset;
    }

    // Every stored entry has such a time, so it is told without a regular expression.
    private static boolean looksLikeIsoInstant(String text) {
        return text.length() >= 20
                && text.length() <= 30
                && text.charAt(4) == '-'
                && text.charAt(10) == 'T'
                && text.charAt(16) == ':'
                && text.endsWith("Z");
    }

    private static LocalDate date(String text) {
        Matcher numbers = YEAR_LAST.matcher(text);
        if (numbers.matches()) {
            int first = Integer.parseInt(numbers.group(1));
            int second = Integer.parseInt(numbers.group(3));
            int year = Integer.parseInt(numbers.group(4));
            boolean dayFirst = first > 12 || numbers.group(2).equals(".");
            if (!dayFirst && second <= 12 && first != second) {
                throw new DateTimeException(
                        "in '" + text + "' day and month could be either way round; write the year first");
            }
            return dayFirst ? LocalDate.of(year, second, first) : LocalDate.of(year, first, second);
        }
        String words = text.replaceAll("(?i)(?<=\\d)(st|nd|rd|th)", "")
                .replaceAll("(?i)([a-z]{3})[a-z]*", "$1")
                .replaceAll("[-/., ]+", " ");
        return LocalDate.parse(words.replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)$", "$1 $2 $3"), Formats.DATE);
    }

    private static DateTimeException unreadable(String text) {
        return new DateTimeException("'" + Texts.shorten(text, MAX_LENGTH)
                + "' is not a date; write it like 2027-01-15 or 2027-01-15T09:00:00Z");
    }

    private static final class Formats {
        static final DateTimeFormatter DATE = format("[uuuu M d][d MMM uuuu][MMM d uuuu]");
        static final DateTimeFormatter TIME =
                format("[h:mm[:ss][ ]a][H:mm[:ss[.[SSSSSSSSS][SSSSSSS][SSSSSS][SSS][SS][S]]]]");

        private static DateTimeFormatter format(String pattern) {
            return new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
        }
    }
}
