package dev.gearloop.memory.retrieval;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The days that a query names.
 *
 * @param rest the query without the words that name them
 */
public record NamedDate(LocalDate first, LocalDate last, String rest) {
    // People tell of a thing for some days after it happens.
    private static final int DAYS_OF_TELLING = 7;

    private static final String MONTH =
            "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b";
    private static final String DAY = "(\\d\\d?)(?:st|nd|rd|th)?\\b";
    private static final Pattern ISO = words("(\\d{4})-(\\d\\d)(?:-(\\d\\d))?");
    private static final Pattern SPELT = words(
            "(?:(in|during|since|of|last) |" + DAY + " (?:of )?)?" + MONTH + "(?:\\.? " + DAY + ")?(?:,? ?(\\d{4}))?");
    private static final Pattern YEAR = words("(?:in|during|since|of) ((?:19|20)\\d\\d)");
    private static final Pattern WEEKDAY =
            words("(?:last|on|since|this past) ((?:mon|tues|wednes|thurs|fri|satur|sun)day)");
    private static final List<String> NUMBERS = List.of("a", "one", "two", "three", "four", "five", "six", "seven");
    private static final String COUNT = "(\\d{1,3}|" + String.join("|", NUMBERS) + ")";
    private static final Pattern AGO = words(COUNT + " (day|week|month)s? ago");
    private static final Pattern PAST =
            words("(?:the last|past|last(?= " + COUNT.replace("(", "(?:") + ")) (?:" + COUNT + " )?(day|week|month)s?");
    private static final Pattern THIS_OR_LAST = words("(this|last) (week|month|year)");
    private static final Pattern NEAR_DAY =
            words("(day before yesterday)|(yesterday|last night)|today|this (?:morning|afternoon|evening)");

    private static final Pattern SINCE = words("since(?: the)?");

    public static Optional<NamedDate> in(String query, LocalDate today) {
        try {
            return calendarDate(query, today).or(() -> relativeDate(query, today));
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    /** Returns whether a query names days in words that meant other days when an entry was written, such as "yesterday". */
    public static boolean isRelative(String query) {
        return Stream.of(NEAR_DAY, AGO, PAST, THIS_OR_LAST)
                .anyMatch(words -> words.matcher(query).find());
    }

    /** Selects the entries of these days. */
    public EntryFilter entries(ZoneId zone) {
        return between(last, zone);
    }

    /** Selects the entries that may tell of these days. */
    public EntryFilter whenTold(ZoneId zone) {
        return between(last.plusDays(DAYS_OF_TELLING), zone);
    }

    boolean includes(LocalDate day) {
        return !day.isBefore(first) && !day.isAfter(last);
    }

    boolean isToldOn(LocalDate day) {
        return !day.isBefore(first) && !day.isAfter(last.plusDays(DAYS_OF_TELLING));
    }

    private EntryFilter between(LocalDate end, ZoneId zone) {
        return new EntryFilter.Between(
                first.atStartOfDay(zone).toInstant(),
                end.plusDays(1).atStartOfDay(zone).toInstant().minusMillis(1));
    }

    private static Optional<NamedDate> calendarDate(String query, LocalDate today) {
        Matcher match = ISO.matcher(query);
        if (match.find()) {
            return Optional.of(in(
                    YearMonth.of(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2))),
                    match.group(3),
                    today,
                    match));
        }
        for (match = SPELT.matcher(query); match.find(); ) {
            // A bare "may" or "march" is more often a verb.
            if (!match.group().equals(match.group(3))) {
                int month = "janfebmaraprmayjunjulaugsepoctnovdec"
                                        .indexOf(lower(match.group(3)).substring(0, 3))
                                / 3
                        + 1;
                String day = match.group(2) != null ? match.group(2) : match.group(4);
                boolean stillToCome = MonthDay.of(month, day == null ? 1 : Integer.parseInt(day))
                        .isAfter(MonthDay.from(today));
                int year = match.group(5) != null
                        ? Integer.parseInt(match.group(5))
                        : today.getYear() - (stillToCome ? 1 : 0);
                return Optional.of(in(YearMonth.of(year, month), day, today, match));
            }
        }
        match = YEAR.matcher(query);
        return match.find()
                ? Optional.of(whole("year", Year.parse(match.group(1)).atDay(1), today, match))
                : Optional.empty();
    }

    private static Optional<NamedDate> relativeDate(String query, LocalDate today) {
        Matcher match = NEAR_DAY.matcher(query);
        if (match.find()) {
            return Optional.of(whole(
                    "day", today.minusDays(match.group(1) != null ? 2 : match.group(2) != null ? 1 : 0), today, match));
        }
        if (match.usePattern(WEEKDAY).reset().find()) {
            DayOfWeek day = DayOfWeek.valueOf(match.group(1).toUpperCase(Locale.ROOT));
            return Optional.of(whole("day", today.with(TemporalAdjusters.previous(day)), today, match));
        }
        if (match.usePattern(AGO).reset().find()) {
            return Optional.of(
                    whole(match.group(2), today.minus(count(match.group(1)), unit(match.group(2))), today, match));
        }
        if (match.usePattern(PAST).reset().find()) {
            return Optional.of(of(today.minus(count(match.group(1)), unit(match.group(2))), today, today, match));
        }
        if (match.usePattern(THIS_OR_LAST).reset().find()) {
            return Optional.of(whole(
                    match.group(2),
                    today.minus(lower(match.group(1)).equals("last") ? 1 : 0, unit(match.group(2))),
                    today,
                    match));
        }
        return Optional.empty();
    }

    private static NamedDate in(YearMonth month, @Nullable String day, LocalDate today, Matcher match) {
        return day == null
                ? whole("month", month.atDay(1), today, match)
                : whole("day", month.atDay(Integer.parseInt(day)), today, match);
    }

    /** Returns the day, week, month or year in which a day lies. A week starts on Monday. */
    private static NamedDate whole(String unit, LocalDate day, LocalDate today, Matcher match) {
        LocalDate first = switch (unit(unit)) {
            case WEEKS -> day.with(DayOfWeek.MONDAY);
            case MONTHS -> day.withDayOfMonth(1);
            case YEARS -> day.withDayOfYear(1);
            default -> day;
        };
        return of(first, first.plus(1, unit(unit)).minusDays(1), today, match);
    }

    private static NamedDate of(LocalDate first, LocalDate last, LocalDate today, Matcher match) {
        StringBuilder text = new StringBuilder();
        int start = match.start();
        boolean since = SINCE.matcher(match.group()).lookingAt();
        match.appendReplacement(text, " ");
        Matcher before = SINCE.matcher(text);
        while (!since && before.find()) {
            if (before.end() + 1 == start) {
                since = true;
                text.setLength(before.start());
            }
        }
        return new NamedDate(
                first, since ? today : last, match.appendTail(text).toString().strip());
    }

    private static ChronoUnit unit(String name) {
        return ChronoUnit.valueOf(name.toUpperCase(Locale.ROOT) + "S");
    }

    private static int count(@Nullable String typed) {
        return typed == null
                ? 1
                : Character.isDigit(typed.charAt(0))
                        ? Integer.parseInt(typed)
                        : Math.max(1, NUMBERS.indexOf(lower(typed)));
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    private static Pattern words(String pattern) {
        return Pattern.compile("(?i)\\b(?:" + pattern + ")\\b(?:['’]s\\b)?");
    }
}
