package dev.gearloop.taskformat;

import static java.util.Objects.requireNonNullElse;

import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the fields of a cron expression as it is stored: in numbers. */
public final class CronFields {
    private static final Pattern PART = Pattern.compile("(?:\\*|(\\d\\d?)(?:-(\\d\\d?))?)(?:/([1-9]\\d?))?");

    private CronFields() {}

    /** Returns whether a field has only numbers, ranges, steps and stars. */
    public static boolean isPlain(String field) {
        return Stream.of(field.split(",")).allMatch(PART.asMatchPredicate());
    }

    /** Returns the values that a plain field names. */
    public static NavigableSet<Integer> values(String field, int min, int max) {
        NavigableSet<Integer> values = new TreeSet<>();
        PART.matcher(field).results().forEach(part -> {
            int from = part.group(1) == null ? min : Integer.parseInt(part.group(1));
            int open = part.group(1) == null || part.group(3) != null ? max : from;
            int to = part.group(2) == null ? open : Integer.parseInt(part.group(2));
            int step = Integer.parseInt(requireNonNullElse(part.group(3), "1"));
            IntStream.iterate(from, value -> value <= to, value -> value + step).forEach(values::add);
        });
        return values;
    }
}
