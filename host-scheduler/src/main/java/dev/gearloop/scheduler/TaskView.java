package dev.gearloop.scheduler;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Card;
import dev.gearloop.support.Json;
import java.time.LocalTime;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A task as the tools show it: its record, and how it fares. */
record TaskView(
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
        String scheduledAt,
        String status,
        String sessionId,
        TaskRow.@Nullable LastRun lastRun,
        @Nullable String warning) {

    static TaskView of(ObjectNode json) {
        return Json.MAPPER.treeToValue(json, TaskView.class);
    }

    String describe() {
        return "\"" + title + "\" (" + id + "): " + rule() + ", " + next() + ", in session " + sessionId
                + (lastRun == null ? "" : "\n  Last run " + last())
                + (warning == null ? "" : "\n" + warning);
    }

    Card.Row row() {
        return Card.Row.of(title, rule(), next(), last(), id)
                .action(Card.Action.of("Run now", "schedule_run").with("id", id))
                .action(Card.Action.of("Delete", "schedule_delete").with("id", id));
    }

    private String rule() {
        Stream<Object> parts = Stream.of(
                kind,
                everySeconds == null ? null : everySeconds + " s",
                weekdays,
                time == null ? null : LocalTime.parse(time),
                expression,
                timeZone);
        return kind.equals("at") || kind.equals("after")
                ? "once"
                : parts.filter(Objects::nonNull).map(Object::toString).collect(joining(" "));
    }

    private String next() {
        if (!status.equals("active")) {
            return "done";
        }
        boolean failedWhenDue = lastRun != null
                && lastRun.outcome().equals("failed")
                && lastRun.at().compareTo(scheduledAt) >= 0;
        return kind.matches("at|after") && failedWhenDue
                ? "waits for schedule_run, schedule_update or schedule_delete"
                : "next at " + scheduledAt;
    }

    private String last() {
        return lastRun == null ? "" : lastRun.at() + ", " + lastRun.outcome() + ": " + lastRun.reply();
    }
}
