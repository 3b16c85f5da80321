package dev.gearloop.tasks.tools;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Session;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolException;
import dev.gearloop.tasks.backup.Keeper;
import dev.gearloop.tasks.model.Task;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code memory_tasks}, and its read-only twin for the panel. */
public record TasksTools(Keeper keeper) {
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

    record Nothing() {}

    public List<Tool<?, ?>> tools() {
        return List.of(
                reporting(Tool.builder(TOOL, Input.class, Report.class))
                        .description(
                                "Reports on the backup of scheduled tasks, backs up, or restores what was lost or came from another machine. Pause holds a task back from restore; it does not stop a live one.")
                        .timeLimit(Duration.ofMinutes(30))
                        .handler((input, call) -> run(input, call.session()))
                        .build(),
                reporting(Tool.builder(PANEL, Nothing.class, Report.class))
                        .description("Shows the scheduled tasks and their backup.")
                        .readOnly()
                        .uiOnly()
                        .handler((input, call) -> run(new Input(Action.REPORT, null, null), call.session()))
                        .build());
    }

    private static <I> Tool.Builder<I, Report> reporting(Tool.Builder<I, Report> tool) {
        return tool.render((input, report) -> report.text()).presentationMeta((input, report) -> report.card());
    }

    private Report run(Input input, Session session) {
        if (session.isConfined() || (session.isSubagent() && input.action() != Action.REPORT)) {
            throw new ToolException(
                    "denied",
                    session.isConfined()
                            ? "The backup is global, and this session is confined to its workspace"
                            : "A subagent can only ask for the report");
        }
        try {
            Report.Effect effect = switch (input.action()) {
                case REPORT -> Report.Effect.NONE;
                case BACKUP -> new Report.Effect(keeper.backUp().written(), List.of(), List.of(), null);
                case RESTORE -> restore(named(input), session);
                case PAUSE ->
                    Report.Effect.of(
                            keeper.hold(required(input), true) ? 1 : 0,
                            "Paused: no restore will arm it. This does not stop a live task; schedule_delete does.");
                case RESUME -> Report.Effect.of(keeper.hold(required(input), false) ? 1 : 0, "Resumed.");
            };
            return Report.of(keeper.survey(), effect);
        } catch (IOException e) {
            throw new ToolException("backup_failed", "Cannot use the backup: " + e, e);
        }
    }

    private Report.Effect restore(Optional<String> key, Session session) throws IOException {
        Keeper.Restored outcome = keeper.restore(
                session,
                task -> key.map(wanted ->
                                wanted.equals(task.key()) && task.live().isEmpty())
                        .orElse(task.isRestorable()));
        String summary = keeper.canCreate()
                ? "Restored " + outcome.armed().size() + " into session " + session.id() + "."
                : "Nothing is armed here. Requests to pass to DeepSeek Harness's schedule_create: "
                        + outcome.requests().size() + ".";
        List<String> notes = Stream.concat(
                        outcome.refused().stream().map(reason -> "Refused " + reason), Stream.of(summary))
                .toList();
        return new Report.Effect(
                outcome.armed().size(), notes, outcome.failures(), keeper.canCreate() ? null : outcome.requests());
    }

    private String required(Input input) throws IOException {
        return named(input)
                .orElseThrow(() -> new ToolException("invalid_input", "Name the task by its title or its key"));
    }

    private Optional<String> named(Input input) throws IOException {
        String key = requireNonNullElse(input.key(), "").strip();
        String title = requireNonNullElse(input.title(), "").strip();
        if (key.isEmpty() && title.isEmpty()) {
            return Optional.empty();
        }
        List<Task> all = keeper.survey().tasks().stream()
                .filter(task -> key.isEmpty()
                        ? task.record().title().strip().equalsIgnoreCase(title)
                        : task.key().equals(key))
                .toList();
        // The earlier versions of an edited task share its title, and are rarely meant.
        List<Task> current = all.stream()
                .filter(task -> !task.observed().isOver() || task.isHeld())
                .toList();
        List<Task> meant = current.isEmpty() ? all : current;
        if (meant.isEmpty()) {
            throw new ToolException(
                    "not_found", "No task has that " + (key.isEmpty() ? "title" : "key") + "; the report lists them");
        }
        if (meant.size() > 1) {
            throw new ToolException(
                    "ambiguous",
                    "Several tasks have that title; give a key: "
                            + meant.stream()
                                    .map(task ->
                                            task.key() + " (" + task.record().inWords() + ")")
                                    .collect(joining(", ")));
        }
        return Optional.of(meant.get(0).key());
    }
}
