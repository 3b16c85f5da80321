package dev.gearloop.tasks.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Card;
import dev.gearloop.api.Session;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.api.ToolUse;
import dev.gearloop.tasks.backup.RestorePlan;
import dev.gearloop.tasks.backup.Survey;
import dev.gearloop.tasks.backup.TaskBackup;
import dev.gearloop.tasks.backup.TaskRestore;
import dev.gearloop.tasks.model.LiveTask;
import dev.gearloop.tasks.model.Task;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code memory_tasks}, and its read-only twin for the panel. */
public final class TasksTools {
    public static final String PANEL = "tasks_panel";
    static final String TOOL = "memory_tasks";

    enum Action {
        @JsonProperty("report")
        REPORT,
        @JsonProperty("backup")
        BACKUP,
        @JsonProperty("restore")
        RESTORE,
        @JsonProperty("pause")
        PAUSE,
        @JsonProperty("resume")
        RESUME
    }

    record Input(
            @JsonProperty(defaultValue = "report") Action action,

            @JsonPropertyDescription("The one task to restore, pause or resume") @Nullable
            String title,

            @JsonPropertyDescription("Instead of the title, when titles clash") @Nullable
            String key) {}

    record View(
            @JsonPropertyDescription("Show every backup, not only those that need restoring")
            @JsonProperty(defaultValue = "false")
            boolean backup) {}

    private final TaskBackup backup;
    private final TaskRestore restore;
    private final ZoneId zone;

    public TasksTools(TaskBackup backup, TaskRestore restore, ZoneId zone) {
        this.zone = zone;
        this.backup = backup;
        this.restore = restore;
    }

    public List<Tool<?, ?>> tools() {
        return List.of(
                reporting(Tool.builder(TOOL, Input.class, Report.class))
                        .description(
                                "Reports on the backup of scheduled tasks, backs up, or restores what was lost or came from another machine. Restore also applies an edit of a backup file. Pause stops a task, and holds it back from restore.")
                        .timeLimit(Duration.ofMinutes(30))
                        .nonDestructive()
                        .closedWorld()
                        .handler((input, call) -> run(input, call))
                        .presentationMeta((input, report) ->
                                input.action() == Action.REPORT ? report.card(zone) : report.outcome())
                        .build(),
                reporting(Tool.builder(PANEL, View.class, Report.class))
                        .presentationMeta((view, report) -> view.backup() || !restore.canCreate()
                                ? report.card(zone).action(Card.Action.of("Hide the backup", PANEL))
                                : RestoreCard.of(report))
                        .description("Shows the scheduled tasks and their backup.")
                        .readOnly()
                        .uiOnly()
                        .closedWorld()
                        .handler((input, call) ->
                                run(new Input(Action.REPORT, /* title= */ null, /* key= */ null), call))
                        .build());
    }

    private <I> Tool.Builder<I, Report> reporting(Tool.Builder<I, Report> tool) {
        return tool.render((input, report) -> report.text()).presentationMeta((input, report) -> report.card(zone));
    }

    private Report run(Input input, ToolCall call) {
        Session session = call.session();
        boolean byPerson = call.caller() == ToolUse.Caller.PERSON;
        if (session.isConfined()) {
            throw new ToolException("denied", "The backup is global, and this session is confined to its workspace");
        }
        if (session.isSubagent() && input.action() != Action.REPORT) {
            throw new ToolException("denied", "A subagent can only ask for the report");
        }
        try {
            Report.Effect effect = switch (input.action()) {
                case REPORT -> Report.Effect.NONE;
                case BACKUP -> Report.Effect.of(backup.backUp().written());
                case RESTORE ->
                    restore(
                            named(input, session)
                                    .map(RestorePlan::named)
                                    .orElse(RestorePlan.all())
                                    .and(task -> byPerson || !task.needsAPerson()),
                            session);
                case PAUSE -> pause(required(input, session));
                case RESUME -> {
                    String key = required(input, session);
                    if (!byPerson && backup.survey().withKey(key).wasStandalone()) {
                        throw new ToolException(
                                "denied",
                                "That task runs in a coding agent, so resuming it needs the user's approval; use schedule_update");
                    }
                    yield Report.Effect.of(backup.resume(key) ? 1 : 0, "Resumed.");
                }
            };
            return Report.of(backup.survey().visibleTo(session), effect, zone);
        } catch (IOException e) {
            throw new ToolException("backup_failed", "Cannot use the backup: " + e, e);
        }
    }

    private Report.Effect pause(String key) throws IOException {
        int changed = backup.pause(key) ? 1 : 0;
        boolean stillRuns =
                backup.survey().withKey(key).live().filter(LiveTask::active).isPresent();
        return Report.Effect.of(
                changed,
                stillRuns
                        ? "Paused: no restore will arm it. This does not stop a live task here, because its scheduler cannot be changed from outside."
                        : "Paused: it does not run, and no restore will arm it.");
    }

    private Report.Effect restore(Predicate<Task> wanted, Session session) throws IOException {
        TaskRestore.Outcome outcome = restore.restore(session, wanted);
        List<String> notes = new ArrayList<>();
        outcome.refused().forEach(reason -> notes.add("Refused " + reason));
        if (restore.canCreate()) {
            notes.add("Restored " + outcome.created().size() + ".");
            outcome.changed().forEach(title -> notes.add("Changed \"" + title + "\" to match its edited file."));
            return new Report.Effect(
                    outcome.created().size() + outcome.changed().size(),
                    notes,
                    outcome.failures(),
                    /* requests= */ null);
        }
        notes.add("Nothing is armed here. Requests to pass to DeepSeek Harness's schedule_create: "
                + outcome.requests().size() + ".");
        return new Report.Effect(0, notes, outcome.failures(), outcome.requests());
    }

    private String required(Input input, Session session) throws IOException {
        return named(input, session)
                .orElseThrow(() -> new ToolException("invalid_input", "Name the task by its title or its key"));
    }

    /** Returns the key of the task that the input names, if it names one. */
    private Optional<String> named(Input input, Session session) throws IOException {
        String key = requireNonNullElse(input.key(), "").strip();
        String title = requireNonNullElse(input.title(), "").strip();
        if (key.isEmpty() && title.isEmpty()) {
            return Optional.empty();
        }
        Survey survey = backup.survey().visibleTo(session);
        return Optional.of((key.isEmpty() ? survey.withTitle(title) : survey.withKey(key)).key());
    }
}
