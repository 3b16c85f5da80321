package dev.gearloop.tasks.tools;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Card;
import dev.gearloop.taskformat.RuleWords;
import dev.gearloop.tasks.backup.Survey;
import dev.gearloop.tasks.model.LiveTask;
import dev.gearloop.tasks.model.Task;
import dev.gearloop.tasks.model.TaskRecord;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tasks after an action, and what a restore would do now. */
record Report(
        int live,
        int backedUp,
        List<Line> tasks,
        Pending pending,
        List<String> unreadable,
        @Nullable Integer changed,
        @Nullable String error,
        List<String> notes,
        @Nullable List<ObjectNode> requests) {
    private static final int MAX_SHOWN = 200;

    record Line(
            String key,
            String title,
            String kind,
            String state,
            String reason,
            String schedule,
            @Nullable Instant nextRun) {}

    record Pending(int add, int present, int paused, int refused) {}

    /** What an action adds to a report. */
    record Effect(
            @Nullable Integer changed,
            List<String> notes,
            List<String> failures,
            @Nullable List<ObjectNode> requests) {
        static final Effect NONE = new Effect(/* changed= */ null, List.of(), List.of(), /* requests= */ null);

        static Effect of(int changed, String... notes) {
            return new Effect(changed, List.of(notes), List.of(), /* requests= */ null);
        }
    }

    static Report of(Survey survey, Effect effect, ZoneId zone) {
        ToIntFunction<Predicate<Task>> count =
                condition -> (int) survey.tasks().stream().filter(condition).count();
        Predicate<Task> restorable = task -> survey.error().isEmpty() && task.isRestorable();
        Predicate<Task> past = task -> task.record().isPast(survey.at());
        Pending pending = new Pending(
                count.applyAsInt(restorable.and(past.negate())),
                count.applyAsInt(task ->
                        !task.isPaused() && task.live().filter(LiveTask::active).isPresent()),
                count.applyAsInt(Task::isPaused),
                count.applyAsInt(restorable.and(past)));
        List<Line> lines =
                survey.tasks().stream().map(task -> line(task, survey, zone)).toList();
        Stream<String> warnings = survey.tasks().stream()
                .filter(task -> task.record().seemsToHoldASecret())
                .map(task -> "Warning: the prompt of \"" + task.record().title()
                        + "\" seems to hold a secret, and its backup is synced as it is.");
        String error = Stream.concat(survey.error().stream(), effect.failures().stream())
                .distinct()
                .collect(joining("; "));
        return new Report(
                survey.live().map(live -> live.tasks().size()).orElse(0),
                count.applyAsInt(task -> !task.files().isEmpty()),
                lines,
                pending,
                survey.unreadable(),
                effect.changed(),
                error.isEmpty() ? null : error,
                Stream.concat(effect.notes().stream(), warnings).toList(),
                effect.requests());
    }

    String text() {
        Stream<String> lines = shown().map(task -> "- \"" + task.title() + "\" [" + task.key() + "] " + task.schedule()
                + ": " + task.state() + ". " + task.reason());
        return Stream.of(
                        Stream.of(live + " live, " + backedUp + " backed up."), remarks(), lines, Stream.of(forecast()))
                .flatMap(part -> part)
                .collect(joining("\n"));
    }

    /** Says what an action did. */
    Card outcome() {
        String remarks = remarks().collect(joining("\n"));
        return Card.titled("Backup")
                .notice(
                        remarks.isEmpty() ? live + " live, " + backedUp + " backed up." : remarks,
                        error == null ? Card.Tone.PLAIN : Card.Tone.BAD);
    }

    Card card(ZoneId zone) {
        Card card = Card.titled("Backup")
                .action(action("Back up", "backup"))
                .action(action("Restore", "restore"))
                .figure("Live", live)
                .figure("Backed up", backedUp)
                .figure("To restore", pending.add())
                .figure("Paused", pending.paused());
        for (String remark : remarks().toList()) {
            card = card.text(remark);
        }
        if (tasks.isEmpty()) {
            return card.text(
                    "No tasks yet. Ask for a reminder in a chat, or call schedule_create; every task is backed up here.");
        }
        return card.table(
                        List.of("Task", "Schedule", "Next run", "State", "Reason"),
                        shown().map(task -> row(task, zone)).toList())
                .text(forecast());
    }

    private static Line line(Task task, Survey survey, ZoneId zone) {
        TaskRecord record = task.record();
        String reason = survey.error().isPresent() ? "That is its state in the backup." : task.reason(survey.at());
        Optional<Instant> nextRun = task.live()
                .filter(LiveTask::active)
                .flatMap(live -> live.record().scheduledAt());
        return new Line(
                task.key(),
                record.title(),
                record.kind(),
                task.state(),
                reason,
                record.inWords(zone),
                nextRun.orElse(null));
    }

    private Stream<Line> shown() {
        return tasks.stream().limit(MAX_SHOWN);
    }

    Stream<String> remarks() {
        return Stream.of(
                        Stream.ofNullable(error).map(cause -> "Error: " + cause),
                        notes.stream(),
                        Stream.ofNullable(requests).flatMap(List::stream).map(JsonNode::toString),
                        unreadable.stream().map(file -> "Unreadable: " + file))
                .flatMap(part -> part);
    }

    private String forecast() {
        return (tasks.size() > MAX_SHOWN ? tasks.size() - MAX_SHOWN + " more are in index.md. " : "")
                + "A restore would add " + pending.add() + ", leave " + pending.present() + " present and "
                + pending.paused() + " paused, and refuse " + pending.refused() + ".";
    }

    private static Card.Row row(Line task, ZoneId zone) {
        Card.Row row = Card.Row.of(
                task.title(),
                task.schedule(),
                task.nextRun() == null ? "" : RuleWords.moment(task.nextRun(), zone),
                task.state(),
                task.reason());
        if (task.state().matches("pending|stopped|deleted")) {
            row = row.action(action("Restore", "restore").with("key", task.key()));
        }
        if (task.state().matches("done|deleted")) {
            return row;
        }
        Card.Action toggle = task.state().equals("paused") ? action("Resume", "resume") : action("Pause", "pause");
        return row.action(toggle.with("key", task.key()));
    }

    static Card.Action action(String label, String action) {
        return Card.Action.of(label, TasksTools.TOOL).with("action", action);
    }
}
