package dev.gearloop.scheduler;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Schedule;
import dev.gearloop.api.ToolException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The six ways in which a request can say when. */
interface ScheduleArguments {
    String AT = "An instant like 2027-01-15T09:00:00Z, or {date, time, time_zone}";
    String ZONE = "Like Europe/Berlin. Default: this machine's";

    record Daily(
            String time,

            @JsonProperty("time_zone") @JsonPropertyDescription(ZONE) @Nullable
            String timeZone) {
        Schedule toSchedule(ZoneId machine) {
            return new Schedule.Daily(TypedTimes.time(time), TypedTimes.zone(timeZone, machine));
        }
    }

    record Weekly(
            String time,
            @JsonProperty("time_zone") @Nullable String timeZone,

            @JsonPropertyDescription("Like [1, 3, 5], Monday being 1, or \"mon-fri\"")
            JsonNode weekdays) {
        Schedule toSchedule(ZoneId machine) {
            return new Schedule.Weekly(
                    TypedTimes.time(time), TypedTimes.zone(timeZone, machine), TypedTimes.weekdays(weekdays));
        }
    }

    record Cron(
            @JsonPropertyDescription("Five fields") String expression,
            @JsonProperty("time_zone") @Nullable String timeZone) {
        Schedule toSchedule(ZoneId machine) {
            return new Schedule.Cron(CronRule.parse(expression).expression(), TypedTimes.zone(timeZone, machine));
        }
    }

    @Nullable
    Long afterSeconds();

    @Nullable
    JsonNode at();

    @Nullable
    Long everySeconds();

    @Nullable
    Daily daily();

    @Nullable
    Weekly weekly();

    @Nullable
    Cron cron();

    default Schedule requireSchedule(ZoneId machine) {
        return schedule(machine).orElseThrow(ScheduleArguments::notExactlyOne);
    }

    /** Returns the schedule that was given, if any. A time without a zone is in {@code machine}. */
    default Optional<Schedule> schedule(ZoneId machine) {
        List<Schedule> given = new ArrayList<>();
        if (afterSeconds() != null) {
            given.add(new Schedule.After(Duration.ofSeconds(afterSeconds())));
        }
        if (at() != null) {
            given.add(new Schedule.At(instant(at(), machine)));
        }
        if (everySeconds() != null) {
            given.add(new Schedule.Every(Duration.ofSeconds(everySeconds())));
        }
        if (daily() != null) {
            given.add(daily().toSchedule(machine));
        }
        if (weekly() != null) {
            given.add(weekly().toSchedule(machine));
        }
        if (cron() != null) {
            given.add(cron().toSchedule(machine));
        }
        if (given.size() > 1) {
            throw notExactlyOne();
        }
        return given.stream().findFirst();
    }

    private static Instant instant(JsonNode at, ZoneId machine) {
        if (!at.isObject()) {
            return TypedTimes.instant(at.isString() ? at.asString() : at.toString(), machine);
        }
        if (!Set.of("date", "time", "time_zone").containsAll(at.propertyNames())) {
            throw new ToolException("invalid_rule", "'at' takes date, time and time_zone, not " + at.propertyNames());
        }
        return TypedTimes.instant(
                at.path("date").asString("") + " " + at.path("time").asString(""),
                TypedTimes.zone(at.path("time_zone").asString(""), machine));
    }

    private static ToolException notExactlyOne() {
        return new ToolException(
                "invalid_selector", "Give exactly one of after_seconds, at, every_seconds, daily, weekly and cron");
    }
}
