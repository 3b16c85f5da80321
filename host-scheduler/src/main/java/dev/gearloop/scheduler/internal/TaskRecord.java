package dev.gearloop.scheduler.internal;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.Schedule;
import dev.gearloop.api.ScheduledTask;
import dev.gearloop.support.Json;
import dev.gearloop.taskformat.TaskJson;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of {@link TaskJson}, as the store holds them. */
public record TaskRecord(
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

    static TaskRecord of(String id, String title, String prompt, Schedule schedule, Instant next) {
        return Json.MAPPER.treeToValue(TaskJson.write(id, title, prompt, schedule, next), TaskRecord.class);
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
                TaskJson.format(next));
    }

    Schedule schedule() {
        return TaskJson.schedule(Json.MAPPER.valueToTree(this));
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
}
