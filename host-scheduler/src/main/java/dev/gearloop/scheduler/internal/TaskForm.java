package dev.gearloop.scheduler.internal;

import dev.gearloop.api.Card;
import dev.gearloop.api.CardField;
import dev.gearloop.api.Schedule;
import dev.gearloop.api.TaskDetails;
import dev.gearloop.taskformat.RuleWords;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The form in which a person makes or edits a task. Its fields are the arguments of {@code schedule_create}. */
record TaskForm(Clock clock) {
    /** It is no argument: it only chooses which of the six rules is shown and sent. */
    private static final String REPEAT = "repeat";

    private static final LocalTime USUAL_TIME = LocalTime.of(9, 0);
    private static final List<Duration> USUAL_INTERVALS = Stream.of(5, 15, 30, 60, 120, 240, 360, 720)
            .map(Duration::ofMinutes)
            .toList();
    private static final List<CardField.Choice> RULES = List.of(
            new CardField.Choice("at", "Once"),
            new CardField.Choice("daily", "Every day"),
            new CardField.Choice("weekly", "On days of the week"),
            new CardField.Choice("every", "At an interval"),
            new CardField.Choice("cron", "By a cron rule, such as monthly"));

    Card.Action create() {
        return form(Card.Action.of("Add a task", "schedule_create"), Optional.empty());
    }

    Card.Action edit(TaskRow row) {
        return form(
                        Card.Action.of("Edit", "schedule_update")
                                .with("id", row.record().id()),
                        Optional.of(row))
                .editing();
    }

    private Card.Action form(Card.Action start, Optional<TaskRow> row) {
        Optional<Schedule> schedule = row.map(task -> task.record().schedule());
        // The viewer's own zone for a new task. An old one's times are read in the zone that they were written in.
        Optional<ZoneId> zone = schedule.map(rule -> NextRun.zoneOf(rule).orElse(clock.getZone()));
        List<CardField> fields = new ArrayList<>(List.of(
                CardField.text("title", "Title")
                        .value(row.map(task -> task.record().title()).orElse("")),
                CardField.lines("prompt", "Prompt")
                        .hint("What the model is told when the time comes.")
                        .value(row.map(task -> task.record().prompt()).orElse("")),
                CardField.choice(REPEAT, "Runs", RULES)
                        .value(schedule.map(TaskForm::ruleOf).orElse("daily"))));
        fields.addAll(ruleFields(row, zone.orElse(clock.getZone())));
        for (String rule : List.of("at", "daily", "weekly", "cron")) {
            CardField field =
                    CardField.timeZone(rule + ".time_zone", "Time zone").shownWhen(REPEAT, rule);
            fields.add(zone.map(field::value).orElse(field));
        }
        fields.addAll(limitFields(row, zone.orElse(clock.getZone())));
        Card.Action form = start.previewedBy("schedule_preview");
        for (CardField field : fields) {
            form = form.field(field);
        }
        return form;
    }

    private static List<CardField> ruleFields(Optional<TaskRow> row, ZoneId zone) {
        Schedule schedule = row.map(task -> task.record().schedule()).orElse(new Schedule.Daily(USUAL_TIME, zone));
        Optional<ZonedDateTime> once = row.filter(task -> ruleOf(schedule).equals("at"))
                .map(task -> task.record().due().atZone(zone).truncatedTo(ChronoUnit.MINUTES));
        LocalTime time = schedule instanceof Schedule.Daily daily
                ? daily.time()
                : schedule instanceof Schedule.Weekly weekly ? weekly.time() : USUAL_TIME;
        Set<DayOfWeek> days = schedule instanceof Schedule.Weekly weekly
                ? weekly.weekdays()
                : EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY);
        Duration interval = schedule instanceof Schedule.Every every ? every.interval() : Duration.ofHours(1);
        List<CardField.Choice> weekdays = Stream.of(DayOfWeek.values())
                .map(day -> new CardField.Choice(
                        String.valueOf(day.getValue()), day.getDisplayName(TextStyle.SHORT, Locale.ENGLISH)))
                .toList();
        List<CardField.Choice> intervals = Stream.concat(USUAL_INTERVALS.stream(), Stream.of(interval))
                .distinct()
                .sorted()
                .map(each -> new CardField.Choice(
                        String.valueOf(each.toSeconds()), StringUtils.capitalize(RuleWords.every(each))))
                .toList();
        return List.of(
                CardField.date("at.date", "Date")
                        .value(once.map(at -> at.toLocalDate().toString()).orElse(""))
                        .shownWhen(REPEAT, "at"),
                CardField.time("at.time", "Time")
                        .value(once.map(ZonedDateTime::toLocalTime).orElse(USUAL_TIME))
                        .shownWhen(REPEAT, "at"),
                CardField.time("daily.time", "Time").value(time).shownWhen(REPEAT, "daily"),
                CardField.choices("weekly.weekdays", "Days", weekdays)
                        .value(days.stream().sorted().map(DayOfWeek::getValue).toList())
                        .shownWhen(REPEAT, "weekly"),
                CardField.time("weekly.time", "Time").value(time).shownWhen(REPEAT, "weekly"),
                CardField.choice("every_seconds", "Interval", intervals)
                        .value(interval.toSeconds())
                        .shownWhen(REPEAT, "every"),
                CardField.text("cron.expression", "Cron rule")
                        .value(schedule instanceof Schedule.Cron cron ? cron.expression() : "0 9 1 * *")
                        .hint("Minute, hour, day, month and weekday. 0 9 L * * is 9:00 on each month's last day.")
                        .shownWhen(REPEAT, "cron"));
    }

    private static List<CardField> limitFields(Optional<TaskRow> row, ZoneId zone) {
        TaskDetails details = row.map(TaskRow::details).orElse(TaskDetails.NONE);
        CardField until = CardField.date("until", "Last day")
                .value(details.until()
                        .map(end -> LocalDate.ofInstant(end, zone).toString())
                        .orElse(""));
        CardField runs = CardField.number("max_runs", "Most runs")
                .value(details.maxRuns().isPresent() ? details.maxRuns().getAsInt() : "");
        return row.isEmpty()
                ? List.of(until.optional(), runs.optional())
                : List.of(until.optional("never"), runs.optional(0));
    }

    private static String ruleOf(Schedule schedule) {
        if (schedule instanceof Schedule.Daily) {
            return "daily";
        }
        if (schedule instanceof Schedule.Weekly) {
            return "weekly";
        }
        if (schedule instanceof Schedule.Every) {
            return "every";
        }
        return schedule instanceof Schedule.Cron ? "cron" : "at";
    }
}
