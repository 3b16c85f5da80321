package dev.gearloop.scheduler.internal;

import static java.util.stream.Collectors.joining;

import com.cronutils.model.Cron;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.field.CronFieldName;
import com.cronutils.model.field.expression.And;
import com.cronutils.model.field.expression.Between;
import com.cronutils.model.field.expression.Every;
import com.cronutils.model.field.expression.FieldExpression;
import com.cronutils.model.field.expression.On;
import com.cronutils.model.field.value.SpecialChar;
import com.cronutils.parser.CronParser;
import dev.gearloop.api.ToolException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The days and times that a cron expression names. */
record CronRule(Values minutes, Values hours, Values days, Values months, Values weekdays) {
    private static final Map<String, String> NICKNAMES = Map.of(
            "@hourly",
            "0 * * * *",
            "@daily",
            "0 0 * * *",
            "@midnight",
            "0 0 * * *",
            "@weekly",
            "0 0 * * 0",
            "@monthly",
            "0 0 1 * *",
            "@yearly",
            "0 0 1 1 *",
            "@annually",
            "0 0 1 1 *");
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.defineCron()
            .withMinutes()
            .withValidRange(0, 59)
            .and()
            .withHours()
            .withValidRange(0, 23)
            .and()
            .withDayOfMonth()
            .withValidRange(1, 31)
            .supportsL()
            .and()
            .withMonth()
            .withValidRange(1, 12)
            .and()
            .withDayOfWeek()
            .withValidRange(0, 7)
            .withMondayDoWValue(1)
            .supportsL()
            .supportsHash()
            .and()
            .instance());

    /**
     * One field, and its spelling in numbers.
     *
     * @param placesInMonth what its parts with {@code L} or {@code #} name
     */
    record Values(SortedSet<Integer> set, List<TemporalAdjuster> placesInMonth, String text) {
        boolean hasPlaceOf(LocalDate date) {
            return placesInMonth.stream().anyMatch(place -> date.with(place).equals(date));
        }

        boolean isStar() {
            return text.startsWith("*");
        }
    }

    static CronRule parse(String typed) {
        String text = typed.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
        // Quartz writes a question mark for the day field that does not count.
        String expression = NICKNAMES.getOrDefault(text, text).replace("?", "*");
        try {
            if (expression.split(" ").length != 5) {
                throw new IllegalArgumentException("it needs five fields: minute, hour, day, month and weekday");
            }
            Cron cron = PARSER.parse(expression.toUpperCase(Locale.ROOT)); // Its own upper-casing follows the locale.
            return new CronRule(
                    values(cron, CronFieldName.MINUTE, 0, 59),
                    values(cron, CronFieldName.HOUR, 0, 23),
                    values(cron, CronFieldName.DAY_OF_MONTH, 1, 31),
                    values(cron, CronFieldName.MONTH, 1, 12),
                    values(cron, CronFieldName.DAY_OF_WEEK, 0, 7));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            String cause = String.valueOf(e.getMessage())
                    .replaceFirst("^Failed to parse cron expression\\. ", "")
                    .replaceFirst("^Invalid chars in expression!.*Invalid chars: (.*)", "$1 is not understood");
            throw new ToolException("invalid_rule", "The cron expression '" + typed + "' is invalid: " + cause, e);
        }
    }

    /** Returns the five fields in numbers. */
    String expression() {
        return Stream.of(minutes, hours, days, months, weekdays)
                .map(Values::text)
                .collect(joining(" "));
    }

    boolean followsWallClock() {
        return minutes.isStar() || hours.isStar();
    }

    boolean runsOn(LocalDate date) {
        boolean day = days.set().contains(date.getDayOfMonth()) || days.hasPlaceOf(date);
        boolean weekday = daysOfWeek().contains(date.getDayOfWeek()) || weekdays.hasPlaceOf(date);
        boolean needsBoth = days.isStar() || weekdays.isStar();
        return months.set().contains(date.getMonthValue()) && (needsBoth ? day && weekday : day || weekday);
    }

    Set<DayOfWeek> daysOfWeek() {
        return weekdays.set().stream().map(DayOfWeek.SUNDAY::plus).collect(Collectors.toSet());
    }

    List<LocalTime> times() {
        return hours.set().stream()
                .flatMap(hour -> minutes.set().stream().map(minute -> LocalTime.of(hour, minute)))
                .toList();
    }

    private static Values values(Cron cron, CronFieldName name, int min, int max) {
        FieldExpression field = cron.retrieve(name).getExpression();
        List<FieldExpression> parts = field instanceof And list ? list.getExpressions() : List.of(field);
        SortedSet<Integer> set = new TreeSet<>();
        StringJoiner text = new StringJoiner(",");
        List<TemporalAdjuster> places = new ArrayList<>();
        for (FieldExpression part : parts) {
            if (part instanceof On on && on.getSpecialChar().getValue() != SpecialChar.NONE) {
                places.add(placeInMonth(on, name));
                text.add(on.asString());
                continue;
            }
            List<Integer> values = expand(part, min, max);
            set.addAll(values);
            boolean wraps = !values.equals(values.stream().sorted().toList());
            text.add(wraps ? values.stream().map(String::valueOf).collect(joining(",")) : part.asString());
        }
        return new Values(set, places, text.toString());
    }

    private static TemporalAdjuster placeInMonth(On part, CronFieldName field) {
        String text = part.asString();
        if (field == CronFieldName.DAY_OF_MONTH && text.equals("L")) {
            return TemporalAdjusters.lastDayOfMonth();
        }
        if (field != CronFieldName.DAY_OF_WEEK || !text.matches("[0-7](L|#[1-5])")) {
            throw new IllegalArgumentException(
                    "write L as the day for a month's last, 5L as the weekday for its last Friday, or 1#2 for its second Monday");
        }
        DayOfWeek day = DayOfWeek.SUNDAY.plus(part.getTime().getValue());
        return TemporalAdjusters.dayOfWeekInMonth(
                text.endsWith("L") ? -1 : part.getNth().getValue(), day);
    }

    private static List<Integer> expand(FieldExpression part, int min, int max) {
        if (part instanceof Every every) {
            List<Integer> range = every.getExpression() instanceof On start
                    ? range(start.getTime().getValue(), max, min, max)
                    : expand(every.getExpression(), min, max);
            int step = every.getPeriod().getValue();
            if (step < 1) {
                throw new IllegalArgumentException("a step must be 1 or more");
            }
            return IntStream.range(0, range.size())
                    .filter(index -> index % step == 0)
                    .mapToObj(range::get)
                    .toList();
        }
        if (part instanceof Between between) {
            return range(
                    (Integer) between.getFrom().getValue(),
                    (Integer) between.getTo().getValue(),
                    min,
                    max);
        }
        return part instanceof On on ? List.of(on.getTime().getValue()) : range(min, max, min, max);
    }

    // A range may wrap, as fri-mon does.
    private static List<Integer> range(int from, int to, int min, int max) {
        IntStream values = from <= to
                ? IntStream.rangeClosed(from, to)
                : IntStream.concat(IntStream.rangeClosed(from, max == 7 ? 6 : max), IntStream.rangeClosed(min, to));
        return values.boxed().toList();
    }
}
