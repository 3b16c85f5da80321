package dev.gearloop.tasks.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.Schedule;
import dev.gearloop.api.ScheduledTask;
import dev.gearloop.support.Redaction;
import dev.gearloop.taskformat.TaskJson;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A task's record, kept whole as it was found.
 *
 * @param schedule empty if this version cannot read it; a one-shot of any kind is its instant
 * @param key its identity: title, prompt and rule
 */
public record TaskRecord(ObjectNode json, Optional<Schedule> schedule, String key) {

    /** Reads a record, throwing {@link IllegalArgumentException} if it is none. */
    public static TaskRecord of(JsonNode found) {
        if (!(found instanceof ObjectNode original)
                || !Stream.of("title", "prompt", "kind")
                        .allMatch(name -> found.path(name).isString())) {
            throw new IllegalArgumentException("it has no record with a title, a prompt and a kind");
        }
        ObjectNode json = original.deepCopy().without(List.of("sessionId", "deliveryHistory", "lastDelivery"));
        Optional<Schedule> schedule = read(json);
        String rule = schedule.map(ScheduleSpelling::canonical)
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
        return of(TaskJson.write(task.id(), task.title(), task.prompt(), task.schedule(), task.scheduledAt()));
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
        return schedule.map(ScheduleSpelling::words).orElse("unknown (" + kind() + ")");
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
        return Redaction.of(prompt()).count() > 0;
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

    // A lost one-shot comes back for its instant, not for the delay with which it was once created.
    private static Optional<Schedule> read(ObjectNode json) {
        boolean isDelay = json.path("kind").asString().equals("after");
        try {
            return Optional.of(TaskJson.schedule(isDelay ? json.deepCopy().put("kind", "at") : json));
        } catch (IllegalArgumentException unknownRule) {
            return Optional.empty();
        }
    }
}
