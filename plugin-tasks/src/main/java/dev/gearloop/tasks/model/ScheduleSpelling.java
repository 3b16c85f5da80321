package dev.gearloop.tasks.model;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Schedule;
import java.time.ZoneId;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spells schedules: in words for people, and in one way for all spellings of the same rule. */
public final class ScheduleSpelling {
    private static final Pattern CRON_PART = Pattern.compile("(?:\\*|(\\d\\d?)(?:-(\\d\\d?))?)(?:/([1-9]\\d?))?");
    private static final Map<String, String> CANONICAL_CRON = new ConcurrentHashMap<>();
    private static final Map<ZoneId, String> FIRST_ALIAS = new ConcurrentHashMap<>();

    private ScheduleSpelling() {}

    static String words(Schedule schedule) {
        if (schedule instanceof Schedule.Every every) {
            long seconds = every.interval().toSeconds();
            ChronoUnit unit = Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES)
                    .filter(large -> seconds % large.getDuration().toSeconds() == 0)
                    .findFirst()
                    .orElse(ChronoUnit.SECONDS);
            long count = seconds / unit.getDuration().toSeconds();
            String name = unit.name().toLowerCase(Locale.ROOT);
            return "every " + (count == 1 ? name.substring(0, name.length() - 1) : count + " " + name);
        }
        if (schedule instanceof Schedule.Daily daily) {
            return "daily at " + daily.time() + " " + daily.zone();
        }
        if (schedule instanceof Schedule.Weekly weekly) {
            return "every "
                    + weekly.weekdays().stream()
                            .map(day -> day.getDisplayName(TextStyle.FULL, Locale.ENGLISH))
                            .collect(joining(", "))
                    + " at " + weekly.time() + " " + weekly.zone();
        }
        if (schedule instanceof Schedule.Cron cron) {
            String[] fields = cron.expression().strip().split("\\s+");
            List<String> names = List.of("at minute", "of hour", "on day", "in month", "on weekday");
            return IntStream.range(0, Math.min(fields.length, names.size()))
                            .filter(index -> index < 2 || !fields[index].equals("*"))
                            .mapToObj(index -> names.get(index) + " " + fields[index])
                            .collect(joining(" "))
                    + ", " + cron.zone() + " (cron " + cron.expression() + ")";
        }
        return "once at " + ((Schedule.At) schedule).instant();
    }

    static String canonical(Schedule schedule) {
        if (schedule instanceof Schedule.Daily daily) {
            return "daily " + daily.time() + " " + zone(daily.zone());
        }
        if (schedule instanceof Schedule.Weekly weekly) {
            return "weekly " + weekly.time() + " " + weekly.weekdays() + " " + zone(weekly.zone());
        }
        return schedule instanceof Schedule.Cron cron
                ? "cron " + CANONICAL_CRON.computeIfAbsent(cron.expression(), ScheduleSpelling::cron) + " "
                        + zone(cron.zone())
                : words(schedule);
    }

    private static String cron(String expression) {
        String[] fields = expression.strip().split("\\s+");
        if (fields.length != 5
                || !Stream.of(fields)
                        .flatMap(field -> Stream.of(field.split(",")))
                        .allMatch(CRON_PART.asMatchPredicate())) {
            return String.join(" ", fields).toLowerCase(Locale.ROOT);
        }
        boolean eitherDay = !fields[2].startsWith("*") && !fields[4].startsWith("*");
        List<Integer> weekdays = values(fields[4], 0, 7).stream()
                .map(day -> day % 7)
                .distinct()
                .sorted()
                .toList();
        return List.of(
                        values(fields[0], 0, 59),
                        values(fields[1], 0, 23),
                        values(fields[2], 1, 31),
                        values(fields[3], 1, 12),
                        weekdays,
                        eitherDay)
                .toString();
    }

    private static Set<Integer> values(String field, int min, int max) {
        Set<Integer> values = new TreeSet<>();
        CRON_PART.matcher(field).results().forEach(part -> {
            int from = part.group(1) == null ? min : Integer.parseInt(part.group(1));
            int open = part.group(1) == null || part.group(3) != null ? max : from;
            int to = part.group(2) == null ? open : Integer.parseInt(part.group(2));
            IntStream.iterate(
                            from,
                            value -> value <= to,
                            value -> value + Integer.parseInt(requireNonNullElse(part.group(3), "1")))
                    .forEach(values::add);
        });
        return values;
    }

    // Asia/Kolkata and Asia/Calcutta are one zone.
    private static String zone(ZoneId zone) {
        return zone.getRules().isFixedOffset()
                ? zone.normalized().getId()
                : FIRST_ALIAS.computeIfAbsent(
                        zone,
                        named -> ZoneId.getAvailableZoneIds().stream()
                                .sorted()
                                .filter(id -> ZoneId.of(id).getRules().equals(named.getRules()))
                                .findFirst()
                                .orElse(named.getId()));
    }
}
