package dev.gearloop.scheduler;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Card;
import dev.gearloop.api.Erasure;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Schedule;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.support.IoSupplier;
import dev.gearloop.taskformat.TaskJson;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The {@code schedule_*} tools. */
record ScheduleTools(
        PluginContext context, Scheduler scheduler, DispatcherRegistry dispatchers, Clock clock, boolean writing)
        implements Plugin {

    private static final int MAX_PREVIEW = 100;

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
            ScheduleArguments.@Nullable Cron cron)
            implements ScheduleArguments {}

    record Update(
            String id,
            @Nullable String title,
            @Nullable String prompt,
            @JsonProperty("after_seconds") @Nullable Long afterSeconds,
            @Nullable JsonNode at,
            @JsonProperty("every_seconds") @Nullable Long everySeconds,
            ScheduleArguments.@Nullable Daily daily,
            ScheduleArguments.@Nullable Weekly weekly,
            ScheduleArguments.@Nullable Cron cron)
            implements ScheduleArguments {}

    record Preview(
            @JsonProperty("after_seconds") @Nullable Long afterSeconds,
            @Nullable JsonNode at,
            @JsonProperty("every_seconds") @Nullable Long everySeconds,
            ScheduleArguments.@Nullable Daily daily,
            ScheduleArguments.@Nullable Weekly weekly,
            ScheduleArguments.@Nullable Cron cron,
            @Nullable String from,
            @JsonProperty(defaultValue = "3") int count)
            implements ScheduleArguments {}

    record Nothing() {}

    record ById(String id) {}

    record Tasks(List<TaskView> tasks) {}

    record Deleted(boolean deleted, String id) {}

    record Runs(List<String> next) {}

    @Override
    public List<Tool<?, ?>> tools() {
        return writing
                ? List.of(createTool(), listTool(), updateTool(), deleteTool(), previewTool(), runTool())
                : List.of(listTool(), previewTool());
    }

    @Override
    public void onErase(Erasure erasure) {
        onStore(() -> {
            scheduler.erase(erasure);
            return erasure;
        });
    }

    private Tool<Create, TaskView> createTool() {
        return changing(Tool.builder("schedule_create", Create.class, TaskView.class), "Scheduled")
                .description(
                        "Schedules a prompt to be delivered into this session later, once or repeatedly. Give exactly one of after_seconds, at, every_seconds, daily, weekly and cron.")
                .nonDestructive()
                .closedWorld()
                .handler((in, call) -> changed(
                        call,
                        () -> scheduler.add(
                                call.session(), in.title(), in.prompt(), in.requireSchedule(clock.getZone()))))
                .build();
    }

    private Tool<Update, TaskView> updateTool() {
        return changing(Tool.builder("schedule_update", Update.class, TaskView.class), "Updated")
                .description(
                        "Changes a scheduled task's title, prompt or schedule. Arguments are as in schedule_create.")
                .destructive()
                .closedWorld()
                .handler((in, call) ->
                        changed(call, () -> scheduler.edit(call.session(), in.id(), in.title(), in.prompt(), in)))
                .build();
    }

    private Tool<ById, TaskView> runTool() {
        return changing(Tool.builder("schedule_run", ById.class, TaskView.class), "Queued a run of")
                .description(
                        "Runs a scheduled task now, to try it. Its schedule stays as it is; schedule_list shows the outcome.")
                .nonDestructive()
                .closedWorld()
                .handler((in, call) -> changed(call, () -> scheduler.requestRun(call.session(), in.id())))
                .build();
    }

    private Tool<ById, Deleted> deleteTool() {
        return Tool.builder("schedule_delete", ById.class, Deleted.class)
                .description("Deletes a scheduled task for good.")
                .destructive()
                .closedWorld()
                .handler((in, call) -> {
                    changed(call, () -> scheduler.delete(call.session(), in.id()));
                    return new Deleted(/* deleted= */ true, in.id());
                })
                .render((in, out) -> "Deleted " + out.id())
                .build();
    }

    private Tool<Nothing, Tasks> listTool() {
        return Tool.builder("schedule_list", Nothing.class, Tasks.class)
                .description("Lists the scheduled tasks, each with its next run and the outcome of its last.")
                .readOnly()
                .closedWorld()
                .handler((in, call) -> new Tasks(onStore(() -> scheduler.list(call.session())).stream()
                        .map(new TaskViews(context, call.session())::of)
                        .toList()))
                .render((in, out) -> out.tasks().isEmpty()
                        ? "No tasks are scheduled."
                        : out.tasks().stream().map(TaskView::describe).collect(joining("\n")))
                .presentationMeta((in, out) -> out.tasks().isEmpty()
                        ? Card.titled("Schedule").text("No tasks are scheduled.")
                        : Card.titled("Schedule")
                                .table(
                                        List.of("Task", "Rule", "Next", "Last run", "Id"),
                                        out.tasks().stream().map(TaskView::row).toList()))
                .build();
    }

    private Tool<Preview, Runs> previewTool() {
        return Tool.builder("schedule_preview", Preview.class, Runs.class)
                .description(
                        "Shows when a schedule would fire, without creating it. Give one selector, as in schedule_create.")
                .readOnly()
                .closedWorld()
                .handler((in, call) -> preview(in))
                .render((in, out) -> String.join("\n", out.next()))
                .build();
    }

    private Runs preview(Preview request) {
        if (request.count() < 1 || request.count() > MAX_PREVIEW) {
            throw new ToolException("invalid_input", "count must be from 1 to " + MAX_PREVIEW);
        }
        Schedule schedule = request.requireSchedule(clock.getZone());
        Instant from = request.from() == null ? clock.instant() : TypedTimes.instant(request.from(), clock.getZone());
        return new Runs(Stream.iterate(
                        Optional.of(NextRun.first(schedule, from)),
                        Optional::isPresent,
                        last -> last.flatMap(due -> NextRun.after(schedule, due, due)))
                .limit(request.count())
                .flatMap(Optional::stream)
                .map(TaskJson::format)
                .toList());
    }

    private static <I> Tool.Builder<I, TaskView> changing(Tool.Builder<I, TaskView> tool, String verb) {
        return tool.render((in, task) -> verb + " " + task.describe());
    }

    private TaskView changed(ToolCall call, IoSupplier<TaskRow> change) {
        TaskViews views = new TaskViews(context, call.session());
        TaskRow row = onStore(change);
        scheduler.notifier().flush();
        if (onStore(dispatchers::anyRuns)) {
            return views.of(row);
        }
        return views.withWarning(
                row,
                "Nothing is running that would deliver it: keep gearloop serve or gearloop chat running, with a model set.");
    }

    private static <T> T onStore(IoSupplier<T> action) {
        try {
            return action.get();
        } catch (IOException e) {
            throw new ToolException("schedule_store", String.valueOf(e.getMessage()), e);
        }
    }
}
