package dev.gearloop.tasks.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.Schedule;
import dev.gearloop.api.ScheduledTask;
import dev.gearloop.api.TaskDetails;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Texts;
import dev.gearloop.taskformat.RuleWords;
import dev.gearloop.taskformat.TaskJson;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A task's record, kept whole as it was found.
 *
 * @param schedule empty if this version cannot read it; a one-shot of any kind is its instant
 * @param key a digest of its title, prompt and rule
 */
public record TaskRecord(ObjectNode json, Optional<Schedule> schedule, String key) {

    private static final String PAUSED = "paused";
    private static final String UNTIL = "until";
    private static final String MAX_RUNS = "maxRuns";
    private static final String RUNS = "runs";

    /** Reads a record, throwing {@link IllegalArgumentException} if it is none. */
    public static TaskRecord of(JsonNode found) {
        if (!(found instanceof ObjectNode original)
                || !Stream.of("title", "prompt", "kind")
                        .allMatch(name -> found.path(name).isString())) {
            throw new IllegalArgumentException("it has no record with a title, a prompt and a kind");
        }
        ObjectNode json = original.deepCopy().without(List.of("sessionId", "deliveryHistory", "lastDelivery"));
        limitsOf(json);
        Optional<Schedule> schedule = read(json);
        String rule = schedule.map(ScheduleSpelling::canonical)
                .orElseGet(() -> new TreeMap<>(json.deepCopy()
                                .without(List.of("id", "scheduledAt", PAUSED, UNTIL, MAX_RUNS, RUNS))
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

    /** The count of runs is kept only where a limit needs it, because it changes the file with each run. */
    public static TaskRecord of(ScheduledTask task, TaskDetails details) {
        ObjectNode json = of(task).json();
        if (details.isPaused()) {
            json.put(PAUSED, true);
        }
        details.until().ifPresent(until -> json.put(UNTIL, TaskJson.format(until)));
        details.maxRuns().ifPresent(maxRuns -> json.put(MAX_RUNS, maxRuns).put(RUNS, details.runs()));
        return of(json);
    }

    /** Returns its pause and its end. */
    public TaskDetails limits() {
        return limitsOf(json);
    }

    public boolean hasEnd() {
        return limits().until().isPresent() || limits().maxRuns().isPresent();
    }

    /** Returns the fields of {@link #limits} as a text that changes when they do. */
    public String limitsText() {
        ObjectNode limits = json.objectNode();
        Stream.of(PAUSED, UNTIL, MAX_RUNS, RUNS).filter(json::has).forEach(name -> limits.set(name, json.get(name)));
        return limits.isEmpty() ? "" : limits.toString();
    }

    public TaskRecord resumed() {
        return of(json.deepCopy().without(PAUSED));
    }

    public String id() {
        return json.path("id").asString("");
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
        return inWords(RuleWords::anywhere, ZoneOffset.UTC, " UTC");
    }

    public String inWords(ZoneId reader) {
        return inWords(rule -> RuleWords.of(rule, reader), reader, "");
    }

    private String inWords(Function<Schedule, String> words, ZoneId zone, String zoneName) {
        TaskDetails limits = limits();
        return schedule.map(words).orElse("unknown (" + kind() + ")")
                + limits.until()
                        .map(until -> ", until " + RuleWords.moment(until, zone) + zoneName)
                        .orElse("")
                + (limits.maxRuns().isPresent()
                        ? ", " + Texts.count(limits.maxRuns().getAsInt(), "run", "runs") + " in all"
                        : "");
    }

    public Optional<Instant> scheduledAt() {
        try {
            return Optional.of(Instant.parse(json.path("scheduledAt").asString("")));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    public boolean isPast(Instant now) {
        return !limits().allowsRunAt(now)
                || schedule.filter(rule ->
                                rule instanceof Schedule.At at && !at.instant().isAfter(now))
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

    private static TaskDetails limitsOf(JsonNode json) {
        try {
            return TaskDetails.NONE
                    .withPaused(json.hasNonNull(PAUSED) && json.get(PAUSED).asBoolean())
                    .withUntil(
                            json.hasNonNull(UNTIL)
                                    ? OffsetDateTime.parse(json.get(UNTIL).asString())
                                            .toInstant()
                                    : null)
                    .withMaxRuns(json.hasNonNull(MAX_RUNS) ? json.get(MAX_RUNS).asInt() : 0)
                    .withRuns(json.path(RUNS).asInt(0));
        } catch (JacksonException | DateTimeException e) {
            throw new IllegalArgumentException(
                    "write until like 2027-01-15T09:00:00Z, maxRuns as a number, and paused as true or false", e);
        }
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
