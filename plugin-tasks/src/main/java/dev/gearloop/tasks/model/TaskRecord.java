package dev.gearloop.tasks.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.Schedule;
import dev.gearloop.api.ScheduledTask;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A task's record, kept whole as it was found.
 *
 * @param schedule empty if this version cannot read it; a one-shot of any kind is its instant
 * @param key its identity: title, prompt and rule
 */
public record TaskRecord(ObjectNode json, Optional<Schedule> schedule, String key) {
    public static final DateTimeFormatter MILLISECONDS =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);
    private static final Pattern SECRET = Pattern.compile(
            "(?i)(passw(or)?d|secret|token|api[ _-]?key)[\"']? ?([:=]|is ) ?[\"']?(?!\\$)\\S{6}|\\b(sk-|gh[pos]_|xox[bp]-|AKIA)[\\w-]{12}|bearer \\S{12}|://[^\\s/:@]{1,99}:[^\\s/@]{1,99}@|PRIVATE KEY-----");

    /** Reads a record, throwing {@link IllegalArgumentException} if it is none. */
    public static TaskRecord of(JsonNode found) {
        if (!(found instanceof ObjectNode original)
                || !Stream.of("title", "prompt", "kind")
                        .allMatch(name -> found.path(name).isString())) {
            throw new IllegalArgumentException("it has no record with a title, a prompt and a kind");
        }
        ObjectNode json = original.deepCopy().without(List.of("sessionId", "deliveryHistory", "lastDelivery"));
        Optional<Schedule> schedule = read(json);
        String rule = schedule.map(Rules::canonical)
                .orElseGet(() -> new TreeMap<>(json.deepCopy()
                                .without(List.of("id", "scheduledAt"))
                                .propertyStream()
                                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)))
                        .toString());
        String identity = String.join(
                "\0",
                json.get("title").asString().strip(),
                json.get("prompt").asString().strip(),
                rule);
        return new TaskRecord(
                json,
                schedule,
                UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString().substring(24));
    }

    public static TaskRecord of(ScheduledTask task) {
        Schedule schedule = task.schedule();
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("id", task.id())
                .put("kind", schedule.getClass().getSimpleName().toLowerCase(Locale.ROOT))
                .put("title", task.title())
                .put("prompt", task.prompt());
        if (schedule instanceof Schedule.After after) {
            json.put("afterSeconds", after.delay().toSeconds());
        } else if (schedule instanceof Schedule.Every every) {
            json.put("everySeconds", every.interval().toSeconds());
        } else if (schedule instanceof Schedule.Cron cron) {
            json.put("expression", cron.expression())
                    .put("timeZone", cron.zone().getId());
        } else if (schedule instanceof Schedule.Daily daily) {
            json.put("time", TIME.format(daily.time()))
                    .put("timeZone", daily.zone().getId());
        } else if (schedule instanceof Schedule.Weekly weekly) {
            ArrayNode days = json.put("time", TIME.format(weekly.time()))
                    .put("timeZone", weekly.zone().getId())
                    .putArray("weekdays");
            weekly.weekdays().stream().map(DayOfWeek::getValue).forEach(days::add);
        }
        return of(json.put("scheduledAt", MILLISECONDS.format(task.scheduledAt())));
    }

    public String title() {
        return json.path("title").asString();
    }

    public String prompt() {
        return json.path("prompt").asString();
    }

    public String kind() {
        return json.path("kind").asString();
    }

    public String inWords() {
        return schedule.map(Rules::words).orElse("unknown (" + kind() + ")");
    }

    public Optional<Instant> scheduledAt() {
        try {
            return Optional.of(Instant.parse(json.path("scheduledAt").asString("")));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    public boolean isPast(Instant now) {
        return schedule.filter(
                        rule -> rule instanceof Schedule.At at && !at.instant().isAfter(now))
                .isPresent();
    }

    public boolean seemsToHoldASecret() {
        return SECRET.matcher(prompt()).find();
    }

    /** Returns the arguments with which {@code schedule_create} makes this task again. */
    public ObjectNode request() {
        ObjectNode request = json.deepCopy().retain("title", "prompt");
        return switch (kind()) {
            case "after", "at" -> request.set("at", json.get("scheduledAt"));
            case "every" -> request.set("every_seconds", json.get("everySeconds"));
            default ->
                request.set(
                        kind(),
                        json.deepCopy()
                                .retain("time", "weekdays", "expression")
                                .set("time_zone", json.get("timeZone")));
        };
    }

    private static Optional<Schedule> read(ObjectNode json) {
        Supplier<ZoneId> zone = () -> ZoneId.of(json.required("timeZone").asString());
        Supplier<LocalTime> time = () -> LocalTime.parse(json.required("time").asString());
        try {
            return Optional.ofNullable(
                    switch (json.path("kind").asString()) {
                        case "after", "at" ->
                            new Schedule.At(
                                    Instant.parse(json.required("scheduledAt").asString()));
                        case "every" ->
                            new Schedule.Every(Duration.ofSeconds(
                                    json.required("everySeconds").asLong()));
                        case "daily" -> new Schedule.Daily(time.get(), zone.get());
                        case "weekly" ->
                            new Schedule.Weekly(
                                    time.get(),
                                    zone.get(),
                                    json.required("weekdays")
                                            .valueStream()
                                            .map(day -> DayOfWeek.of(day.asInt()))
                                            .collect(Collectors.toSet()));
                        case "cron" ->
                            new Schedule.Cron(json.required("expression").asString(), zone.get());
                        default -> null;
                    });
        } catch (JacksonException | DateTimeException unknownRule) {
            return Optional.empty();
        }
    }
}
