package dev.gearloop.taskformat;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says a cron expression in plain words, such as "Fridays at 18:30". */
final class CronWords {
    private static final List<String> ORDINALS = List.of("first", "second", "third", "fourth", "fifth");
    private static final Pattern OF_MONTH = Pattern.compile("([0-7])(?:L|#([1-5]))");
    private static final int MAX_TIMES_LISTED = 6;

    private CronWords() {}

    /** An expression that is not in numbers is only quoted. */
    static String of(String expression) {
        String[] fields = expression.strip().split("\\s+");
        try {
            if (fields.length == 5) {
                return of(
                        values(fields[0], 0, 59),
                        values(fields[1], 0, 23),
                        days(fields[2], fields[4]),
                        values(fields[3], 1, 12));
            }
        } catch (IllegalArgumentException notInNumbers) {
            // Another scheduler's, which may know more forms.
        }
        return "by the cron rule " + expression;
    }

    private static String of(List<Integer> minutes, List<Integer> hours, String days, List<Integer> months) {
        String inMonths = months.size() == 12
                ? ""
                : " in " + runs(months, month -> Month.of(month).getDisplayName(TextStyle.FULL, Locale.ENGLISH));
        String dates = inMonths.isEmpty() ? days : days.replace(" of the month", "") + inMonths;
        if (minutes.size() * hours.size() <= MAX_TIMES_LISTED) {
            return dates + " at "
                    + RuleWords.list(hours.stream()
                            .flatMap(hour -> minutes.stream().map(minute -> time(hour, minute)))
                            .toList());
        }
        return times(minutes, hours) + (dates.equals("daily") ? "" : ", " + dates);
    }

    private static String times(List<Integer> minutes, List<Integer> hours) {
        int lastMinute = minutes.get(minutes.size() - 1);
        int minuteStep = step(minutes);
        int hourStep = step(hours);
        String span =
                " from " + time(hours.get(0), minutes.get(0)) + " to " + time(hours.get(hours.size() - 1), lastMinute);
        boolean allDay = hours.size() * hourStep == 24;
        if (minutes.size() * minuteStep == 60 && (hours.size() == 1 || hourStep == 1)) {
            return RuleWords.every(Duration.ofMinutes(minuteStep)) + (allDay && minutes.get(0) == 0 ? "" : span);
        }
        if (minutes.size() == 1 && hourStep > 0) {
            return RuleWords.every(Duration.ofHours(hourStep))
                    + (allDay && hours.get(0) == 0 && lastMinute == 0 ? "" : span);
        }
        return "at " + runs(minutes, String::valueOf) + " minutes past "
                + (hours.size() == 24 ? "every hour" : runs(hours, hour -> time(hour, 0)));
    }

    private static String days(String dayField, String weekdayField) {
        List<String> dates = new ArrayList<>();
        String numbers = plainParts(dayField, part -> part.equals("L"));
        if (!numbers.isEmpty() && !dayField.equals("*")) {
            dates.add("the " + runs(values(numbers, 1, 31), CronWords::ordinal));
        }
        if (!numbers.equals(dayField)) {
            dates.add("the last day");
        }
        String byDate = dates.isEmpty() ? "" : RuleWords.list(dates) + " of the month";
        String byWeekday = weekdays(weekdayField);
        if (byDate.isEmpty() || weekdayField.equals("*")) {
            return byDate.isEmpty() ? byWeekday : byDate;
        }
        return byDate
                + (dayField.startsWith("*") || weekdayField.startsWith("*") ? ", only " : ", and also ")
                + byWeekday;
    }

    private static String weekdays(String field) {
        List<String> words = new ArrayList<>();
        String numbers = plainParts(field, OF_MONTH.asMatchPredicate());
        if (!numbers.isEmpty()) {
            words.add(RuleWords.weekdays(
                    values(numbers, 0, 7).stream().map(DayOfWeek.SUNDAY::plus).collect(toSet())));
        }
        List<String> monthly = OF_MONTH.matcher(field)
                .results()
                .map(part ->
                        "the " + (part.group(2) == null ? "last" : ORDINALS.get(Integer.parseInt(part.group(2)) - 1))
                                + " " + RuleWords.name(DayOfWeek.SUNDAY.plus(Integer.parseInt(part.group(1)))))
                .toList();
        if (!monthly.isEmpty()) {
            words.add(RuleWords.list(monthly) + " of the month");
        }
        return RuleWords.list(words);
    }

    private static String plainParts(String field, Predicate<String> isSpecial) {
        return Stream.of(field.split(",")).filter(isSpecial.negate()).collect(joining(","));
    }

    private static List<Integer> values(String field, int min, int max) {
        NavigableSet<Integer> values = CronFields.values(field, min, max);
        if (!CronFields.isPlain(field) || values.isEmpty() || values.first() < min || values.last() > max) {
            throw new IllegalArgumentException(field);
        }
        return List.copyOf(values);
    }

    /** Returns the distance between neighbours if it is always the same, or else 0. */
    private static int step(List<Integer> values) {
        Set<Integer> gaps = IntStream.range(1, values.size())
                .mapToObj(index -> values.get(index) - values.get(index - 1))
                .collect(toSet());
        return gaps.size() == 1 ? gaps.iterator().next() : 0;
    }

    /** Lists values, with three or more in a row as "first to last". */
    private static String runs(List<Integer> values, IntFunction<String> name) {
        List<String> items = new ArrayList<>();
        int start = 0;
        while (start < values.size()) {
            int end = start;
            while (end + 1 < values.size() && values.get(end + 1) - values.get(end) == 1) {
                end++;
            }
            boolean isRun = end - start >= 2;
            items.add(name.apply(values.get(start)) + (isRun ? " to " + name.apply(values.get(end)) : ""));
            start = (isRun ? end : start) + 1;
        }
        return RuleWords.list(items);
    }

    private static String ordinal(int day) {
        return day
                + (day / 10 == 1 || day % 10 > 3
                        ? "th"
                        : List.of("th", "st", "nd", "rd").get(day % 10));
    }

    private static String time(int hour, int minute) {
        return LocalTime.of(hour, minute).toString();
    }
}
