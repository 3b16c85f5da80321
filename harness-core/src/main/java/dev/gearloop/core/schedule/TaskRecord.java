package dev.gearloop.core.schedule;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.Schedule;
import dev.gearloop.api.ScheduledTask;
import dev.gearloop.support.Json;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A task in JSON, spelt as DeepSeek Harness spells it. */
record TaskRecord(
        String id,
        String kind,
        String title,
        String prompt,
        @Nullable Long afterSeconds,
        @Nullable Long everySeconds,
        @Nullable String time,
        @Nullable String expression,
        @Nullable String timeZone,
        @Nullable List<Integer> weekdays,
        String scheduledAt) {
    private static final DateTimeFormatter INSTANT =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

    static TaskRecord of(String id, String title, String prompt, Schedule schedule, Instant next) {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("id", id)
                .put("title", title)
                .put("prompt", prompt)
                .put("kind", schedule.getClass().getSimpleName().toLowerCase(Locale.ROOT))
                .put("scheduledAt", format(next));
        if (schedule instanceof Schedule.After after) {
            json.put("afterSeconds", after.delay().toSeconds());
        } else if (schedule instanceof Schedule.Every every) {
            json.put("everySeconds", every.interval().toSeconds());
        } else if (schedule instanceof Schedule.Daily daily) {
            json.put("time", TIME.format(daily.time()))
                    .put("timeZone", daily.zone().getId());
        } else if (schedule instanceof Schedule.Weekly weekly) {
            json.put("time", TIME.format(weekly.time()))
                    .put("timeZone", weekly.zone().getId());
            weekly.weekdays().forEach(day -> json.withArrayProperty("weekdays").add(day.getValue()));
        } else if (schedule instanceof Schedule.Cron cron) {
            json.put("expression", cron.expression())
                    .put("timeZone", cron.zone().getId());
        }
        return Json.MAPPER.treeToValue(json, TaskRecord.class);
    }

    static String format(Instant instant) {
        return INSTANT.format(instant);
    }

    Instant due() {
        return Instant.parse(scheduledAt);
    }

    TaskRecord dueAt(Instant next) {
        return new TaskRecord(
                id,
                kind,
                title,
                prompt,
                afterSeconds,
                everySeconds,
                time,
                expression,
                timeZone,
                weekdays,
                format(next));
    }

    Schedule schedule() {
        return switch (kind) {
            case "after" ->
                new Schedule.After(Duration.ofSeconds(requireNonNull(afterSeconds, "afterSeconds is missing")));
            case "at" -> new Schedule.At(due());
            case "every" ->
                new Schedule.Every(Duration.ofSeconds(requireNonNull(everySeconds, "everySeconds is missing")));
            case "daily" -> new Schedule.Daily(localTime(), zone());
            case "weekly" ->
                new Schedule.Weekly(
                        localTime(),
                        zone(),
                        requireNonNull(weekdays, "weekdays is missing").stream()
                                .map(DayOfWeek::of)
                                .collect(Collectors.toSet()));
            case "cron" -> new Schedule.Cron(requireNonNull(expression, "expression is missing"), zone());
            default -> throw new IllegalArgumentException("the kind '" + kind + "' is unknown");
        };
    }

    ScheduledTask toTask(String sessionId, boolean active) {
        return new ScheduledTask(
                id,
                sessionId,
                requireNonNull(title, "title is missing"),
                requireNonNull(prompt, "prompt is missing"),
                schedule(),
                due(),
                active);
    }

    private LocalTime localTime() {
        return LocalTime.parse(requireNonNull(time, "time is missing"));
    }

    private ZoneId zone() {
        return ZoneId.of(requireNonNull(timeZone, "timeZone is missing"));
    }
}
