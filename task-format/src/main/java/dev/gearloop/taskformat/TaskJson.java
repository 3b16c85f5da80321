package dev.gearloop.taskformat;

import dev.gearloop.api.Schedule;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A scheduled task's JSON record, spelt as DeepSeek Harness spells it. The scheduler's store and the tasks' backup both
 * use this format.
 */
public final class TaskJson {
    private static final DateTimeFormatter INSTANT =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

    private TaskJson() {}

    /** Spells an instant with exactly three decimals, so that texts sort as their instants do. */
    public static String format(Instant instant) {
        return INSTANT.format(instant);
    }

    public static ObjectNode write(String id, String title, String prompt, Schedule schedule, Instant next) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("id", id)
                .put("kind", schedule.getClass().getSimpleName().toLowerCase(Locale.ROOT))
                .put("title", title)
                .put("prompt", prompt);
        if (schedule instanceof Schedule.After after) {
            json.put("afterSeconds", after.delay().toSeconds());
        } else if (schedule instanceof Schedule.Every every) {
            json.put("everySeconds", every.interval().toSeconds());
        } else if (schedule instanceof Schedule.Cron cron) {
            json.put("expression", cron.expression());
            json.put("timeZone", cron.zone().getId());
        } else if (schedule instanceof Schedule.Daily daily) {
            json.put("time", TIME.format(daily.time()));
            json.put("timeZone", daily.zone().getId());
        } else if (schedule instanceof Schedule.Weekly weekly) {
            json.put("time", TIME.format(weekly.time()));
            json.put("timeZone", weekly.zone().getId());
            ArrayNode days = json.putArray("weekdays");
            weekly.weekdays().forEach(day -> days.add(day.getValue()));
        }
        return json.put("scheduledAt", format(next));
    }

    /**
     * Reads a record's schedule.
     *
     * @throws IllegalArgumentException with the cause, if the kind is unknown or one of its fields is missing or wrong
     */
    public static Schedule schedule(JsonNode json) {
        try {
            String kind = required(json, "kind").asString();
            return switch (kind) {
                case "after" -> new Schedule.After(seconds(json, "afterSeconds"));
                case "at" ->
                    new Schedule.At(Instant.parse(required(json, "scheduledAt").asString()));
                case "every" -> new Schedule.Every(seconds(json, "everySeconds"));
                case "daily" -> new Schedule.Daily(time(json), zone(json));
                case "weekly" -> new Schedule.Weekly(time(json), zone(json), weekdays(json));
                case "cron" -> new Schedule.Cron(required(json, "expression").asString(), zone(json));
                default -> throw new IllegalArgumentException("the kind '" + kind + "' is unknown");
            };
        } catch (JacksonException | DateTimeException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static Duration seconds(JsonNode json, String field) {
        return Duration.ofSeconds(required(json, field).asLong());
    }

    private static LocalTime time(JsonNode json) {
        return LocalTime.parse(required(json, "time").asString());
    }

    private static ZoneId zone(JsonNode json) {
        return ZoneId.of(required(json, "timeZone").asString());
    }

    private static Set<DayOfWeek> weekdays(JsonNode json) {
        return required(json, "weekdays")
                .valueStream()
                .map(day -> DayOfWeek.of(day.asInt()))
                .collect(Collectors.toSet());
    }

    private static JsonNode required(JsonNode json, String field) {
        if (!json.hasNonNull(field)) {
            throw new IllegalArgumentException(field + " is missing");
        }
        return json.get(field);
    }
}
