package dev.gearloop.scheduler.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.TaskDetails;
import dev.gearloop.api.ToolException;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The arguments of the {@code schedule_*} tools. */
final class ScheduleInputs {
    private ScheduleInputs() {}

    record Create(
            String title,

            @JsonPropertyDescription("What you will be told when the time comes")
            String prompt,

            @JsonProperty("after_seconds") @Nullable Long afterSeconds,

            @JsonPropertyDescription(ScheduleArguments.AT) @Nullable
            JsonNode at,

            @JsonProperty("every_seconds") @Nullable Long everySeconds,
            ScheduleArguments.@Nullable Daily daily,
            ScheduleArguments.@Nullable Weekly weekly,
            ScheduleArguments.@Nullable Cron cron,

            @JsonPropertyDescription("No run after this instant, or after this date's end") @Nullable
            String until,

            @JsonProperty("max_runs") @Nullable Integer maxRuns)
            implements ScheduleArguments {
        TaskDetails details(ZonedDateTime now) {
            if (maxRuns != null && maxRuns < 1) {
                throw new ToolException("invalid_rule", "max_runs must be 1 or more");
            }
            return withLimits(TaskDetails.NONE, until, maxRuns, now);
        }
    }

    record Update(
            String id,
            @Nullable String title,
            @Nullable String prompt,
            @JsonProperty("after_seconds") @Nullable Long afterSeconds,
            @Nullable JsonNode at,
            @JsonProperty("every_seconds") @Nullable Long everySeconds,
            ScheduleArguments.@Nullable Daily daily,
            ScheduleArguments.@Nullable Weekly weekly,
            ScheduleArguments.@Nullable Cron cron,

            @JsonPropertyDescription("\"never\" removes it") @Nullable
            String until,

            @JsonProperty("max_runs") @JsonPropertyDescription("In all; 0 removes it") @Nullable
            Integer maxRuns,

            @Nullable Boolean paused)
            implements ScheduleArguments {
        TaskDetails applyTo(TaskDetails details, ZonedDateTime now) {
            if (maxRuns != null && maxRuns < 0) {
                throw new ToolException("invalid_rule", "max_runs must be 1 or more, or 0 for no limit");
            }
            return withLimits(details, until, maxRuns, now).withPaused(requireNonNullElse(paused, details.isPaused()));
        }
    }

    record Preview(
            @JsonProperty("after_seconds") @Nullable Long afterSeconds,
            @Nullable JsonNode at,
            @JsonProperty("every_seconds") @Nullable Long everySeconds,
            ScheduleArguments.@Nullable Daily daily,
            ScheduleArguments.@Nullable Weekly weekly,
            ScheduleArguments.@Nullable Cron cron,
            @Nullable String from,
            @JsonProperty(defaultValue = "3") int count,
            @Nullable String until,
            @JsonProperty("max_runs") @Nullable Integer maxRuns)
            implements ScheduleArguments {
        TaskDetails limits(ZonedDateTime now) {
            if (maxRuns != null && maxRuns < 0) {
                throw new ToolException("invalid_rule", "max_runs must be 1 or more");
            }
            return withLimits(TaskDetails.NONE, until, maxRuns, now);
        }
    }

    record Nothing() {}

    record ById(String id) {}

    private static TaskDetails withLimits(
            TaskDetails details, @Nullable String until, @Nullable Integer maxRuns, ZonedDateTime now) {
        TaskDetails counted = maxRuns == null ? details : details.withMaxRuns(maxRuns);
        if (until == null) {
            return counted;
        }
        return counted.withUntil(until.strip().matches("(?i)never|none|") ? null : TypedTimes.end(until, now));
    }
}
