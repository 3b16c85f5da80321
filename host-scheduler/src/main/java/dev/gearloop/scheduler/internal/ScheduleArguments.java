package dev.gearloop.scheduler.internal;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Schedule;
import dev.gearloop.api.ToolException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** The six ways in which a request can say when. */
interface ScheduleArguments {
    String AT = "A local time like 2027-01-15 09:00, an instant with its offset, or {date, time, time_zone}";
    String ZONE = "Like Europe/Berlin. Default: this machine's";

    record Daily(
            String time,

            @JsonProperty("time_zone") @JsonPropertyDescription(ZONE) @Nullable
            String timeZone) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Daily of(String text) {
            return new Daily(withoutZone(text), zoneIn(text));
        }

        Schedule toSchedule(ZoneId machine) {
            // The command line puts a whole text into the first field, with any zone at its end.
            Daily parts = timeZone == null ? of(time) : this;
            return new Schedule.Daily(TypedTimes.time(parts.time), TypedTimes.zone(parts.timeZone, machine));
        }
    }

    record Weekly(
            String time,
            @JsonProperty("time_zone") @Nullable String timeZone,

            @JsonPropertyDescription("Like [1, 3, 5], Monday being 1, or \"mon-fri\"")
            JsonNode weekdays) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Weekly of(String text) {
            Matcher parts = Pattern.compile("(?i)(.{1,80}?) (?:at )?(\\d[\\d:.h]*(?: ?[ap]\\.?m\\.?)?|noon|midnight)")
                    .matcher(withoutZone(text));
            if (!parts.matches()) {
                throw new ToolException("invalid_rule", "Write weekly like \"mon-fri 9:00\", or as {time, weekdays}");
            }
            return new Weekly(parts.group(2), zoneIn(text), StringNode.valueOf(parts.group(1)));
        }

        Schedule toSchedule(ZoneId machine) {
            return new Schedule.Weekly(
                    TypedTimes.time(time), TypedTimes.zone(timeZone, machine), TypedTimes.weekdays(weekdays));
        }
    }

    record Cron(
            @JsonPropertyDescription("Five fields; L and # work")
            String expression,

            @JsonProperty("time_zone") @Nullable String timeZone) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Cron of(String text) {
            return new Cron(withoutZone(text), zoneIn(text));
        }

        Schedule toSchedule(ZoneId machine) {
            Cron parts = timeZone == null ? of(expression) : this;
            return new Schedule.Cron(
                    CronRule.parse(parts.expression).expression(), TypedTimes.zone(parts.timeZone, machine));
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

    default Schedule requireSchedule(ZonedDateTime now) {
        return schedule(now).orElseThrow(ScheduleArguments::notExactlyOne);
    }

    /** Returns the schedule that was given, if any. A time without a zone is in that of {@code now}. */
    default Optional<Schedule> schedule(ZonedDateTime now) {
        ZoneId machine = now.getZone();
        List<Schedule> given = new ArrayList<>();
        if (afterSeconds() != null) {
            given.add(new Schedule.After(Duration.ofSeconds(afterSeconds())));
        }
        if (at() != null) {
            given.add(new Schedule.At(instant(at(), now)));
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

    private static Instant instant(JsonNode at, ZonedDateTime now) {
        if (!at.isObject()) {
            return TypedTimes.instant(at.isString() ? at.asString() : at.toString(), now);
        }
        if (!Set.of("date", "time", "time_zone").containsAll(at.propertyNames())) {
            throw new ToolException("invalid_rule", "'at' takes date, time and time_zone, not " + at.propertyNames());
        }
        return TypedTimes.instant(
                at.path("date").asString("") + " " + at.path("time").asString(""),
                now.withZoneSameInstant(TypedTimes.zone(at.path("time_zone").asString(""), now.getZone())));
    }

    private static ToolException notExactlyOne() {
        return new ToolException(
                "invalid_selector", "Give exactly one of after_seconds, at, every_seconds, daily, weekly and cron");
    }

    /** Returns the last word of a rule that was typed as one text, if that is a zone. */
    private static @Nullable String zoneIn(String text) {
        String last = StringUtils.substringAfterLast(text.strip(), ' ');
        return last.matches("(?i)[a-z]{4,}/[\\w/+-]+|(utc|gmt)\\S*|(?!sat)[a-z]{1,3}t") ? last : null;
    }

    private static String withoutZone(String text) {
        return zoneIn(text) == null
                ? text.strip()
                : StringUtils.substringBeforeLast(text.strip(), " ").strip();
    }
}
