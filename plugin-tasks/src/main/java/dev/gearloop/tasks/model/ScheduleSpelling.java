package dev.gearloop.tasks.model;

import dev.gearloop.api.Schedule;
import dev.gearloop.taskformat.CronFields;
import dev.gearloop.taskformat.RuleWords;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Spells all spellings of the same rule in one way. Keys are made from it, so it must never change. */
public final class ScheduleSpelling {
    private static final Map<String, String> CANONICAL_CRON = new ConcurrentHashMap<>();
    private static final Map<ZoneId, String> FIRST_ALIAS = new ConcurrentHashMap<>();

    private ScheduleSpelling() {}

    static String canonical(Schedule schedule) {
        if (schedule instanceof Schedule.Daily daily) {
            return "daily " + daily.time() + " " + zone(daily.zone());
        }
        if (schedule instanceof Schedule.Weekly weekly) {
            return "weekly " + weekly.time() + " " + weekly.weekdays() + " " + zone(weekly.zone());
        }
        if (schedule instanceof Schedule.Every every) {
            return RuleWords.every(every.interval());
        }
        return schedule instanceof Schedule.Cron cron
                ? "cron " + CANONICAL_CRON.computeIfAbsent(cron.expression(), ScheduleSpelling::cron) + " "
                        + zone(cron.zone())
                : "once at " + ((Schedule.At) schedule).instant();
    }

    private static String cron(String expression) {
        String[] fields = expression.strip().split("\\s+");
        if (fields.length != 5 || !Stream.of(fields).allMatch(CronFields::isPlain)) {
            return String.join(" ", fields).toLowerCase(Locale.ROOT);
        }
        boolean eitherDay = !fields[2].startsWith("*") && !fields[4].startsWith("*");
        List<Integer> weekdays = CronFields.values(fields[4], 0, 7).stream()
                .map(day -> day % 7)
                .distinct()
                .sorted()
                .toList();
        return List.of(
                        CronFields.values(fields[0], 0, 59),
                        CronFields.values(fields[1], 0, 23),
                        CronFields.values(fields[2], 1, 31),
                        CronFields.values(fields[3], 1, 12),
                        weekdays,
                        eitherDay)
                .toString();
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
