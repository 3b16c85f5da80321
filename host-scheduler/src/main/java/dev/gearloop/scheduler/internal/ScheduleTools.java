package dev.gearloop.scheduler.internal;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Card;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Schedule;
import dev.gearloop.api.TaskDetails;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.api.ToolUse;
import dev.gearloop.support.IoSupplier;
import dev.gearloop.taskformat.RuleWords;
import dev.gearloop.taskformat.TaskJson;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The {@code schedule_*} tools. */
record ScheduleTools(PluginContext context, Scheduler scheduler, Clock clock, boolean asksForApproval) {
    private static final int MAX_PREVIEW = 100;

    record Tasks(List<TaskView> tasks) {}

    record Deleted(boolean deleted, String id) {}

    /** The runs are in {@code next} as instants, and in {@code local} as this machine's clock shows them. */
    record Runs(List<String> next, String rule, List<String> local) {
        Card card() {
            Card card = Card.titled("Schedule")
                    .text((rule.startsWith("once") ? "Once" : StringUtils.capitalize(rule))
                            + (next.isEmpty() ? ". It would not run again." : "."));
            for (int run = 0; run < next.size(); run++) {
                card = card.time(run == 0 ? "Next run" : "Then", Instant.parse(next.get(run)));
            }
            return card;
        }
    }

    List<Tool<?, ?>> forOwnSessions() {
        return List.of(
                createTool("Schedules a prompt to be delivered into this session later")
                        .build(),
                listTool().build(),
                updateTool().build(),
                deleteTool().build(),
                previewTool(),
                runTool().build(),
                new SchedulePanel(context, scheduler, clock).tool());
    }

    List<Tool<?, ?>> readOnly() {
        return List.of(listTool().build(), previewTool());
    }

    /** A run has an agent's powers while nobody watches, so a person approves what it is told, and when. */
    List<Tool<?, ?>> withRunner() {
        return List.of(
                createTool(
                                "Schedules a prompt for a new agent that knows nothing of this session, to run in this folder")
                        .needsApproval()
                        .everyday()
                        .build(),
                listTool().everyday().build(),
                updateTool().needsApproval().everyday().build(),
                deleteTool().everyday().build(),
                previewTool(),
                runTool().needsApproval().build());
    }

    private Tool.Builder<ScheduleInputs.Create, TaskView> createTool(String purpose) {
        return changing(Tool.builder("schedule_create", ScheduleInputs.Create.class, TaskView.class), "Scheduled")
                .description(
                        purpose
                                + ", once or repeatedly. Give exactly one of after_seconds, at, every_seconds, daily, weekly and cron.")
                .nonDestructive()
                .presentationMeta((in, task) -> task.card("Scheduled")
                        .action(Card.Action.of("Open", SchedulePanel.PANEL.tool())
                                .with("task", task.id())))
                .handler((in, call) -> changed(call, () -> {
                    Schedule schedule = in.requireSchedule(ZonedDateTime.now(clock));
                    // The backup may be synced.
                    return scheduler.add(
                            call.session(),
                            new Scheduler.Draft(
                                    context.withoutSecrets(in.title()),
                                    context.withoutSecrets(in.prompt()),
                                    schedule,
                                    in.details(scheduler.now(schedule))));
                }));
    }

    private Tool.Builder<ScheduleInputs.Update, TaskView> updateTool() {
        return changing(Tool.builder("schedule_update", ScheduleInputs.Update.class, TaskView.class), "Updated")
                .description("Changes, pauses or resumes a scheduled task. Arguments are as in schedule_create.")
                .destructive()
                .handler((in, call) -> changed(call, () -> {
                    requirePerson(call, in.id());
                    return scheduler.edit(call.session(), in, context::withoutSecrets);
                }));
    }

    private Tool.Builder<ScheduleInputs.ById, TaskView> runTool() {
        return changing(Tool.builder("schedule_run", ScheduleInputs.ById.class, TaskView.class), "Queued a run of")
                .description(
                        "Runs a scheduled task now, to try it. Its schedule stays as it is; schedule_list shows the outcome.")
                .nonDestructive()
                .handler((in, call) -> changed(call, () -> {
                    requirePerson(call, in.id());
                    return scheduler.requestRun(call.session(), in.id());
                }));
    }

    private Tool.Builder<ScheduleInputs.ById, Deleted> deleteTool() {
        return Tool.builder("schedule_delete", ScheduleInputs.ById.class, Deleted.class)
                .description("Deletes a scheduled task for good.")
                .destructive()
                .closedWorld()
                .handler((in, call) -> {
                    onStore(() -> scheduler.delete(call.session(), in.id()));
                    scheduler.notifier().flush();
                    return new Deleted(/* deleted= */ true, in.id());
                })
                .render((in, out) -> "Deleted " + out.id())
                .presentationMeta((in, out) -> Card.titled("Schedule").text("The task is deleted."));
    }

    private Tool.Builder<ScheduleInputs.Nothing, Tasks> listTool() {
        return Tool.builder("schedule_list", ScheduleInputs.Nothing.class, Tasks.class)
                .description("Lists the scheduled tasks, each with its next runs and the outcomes of its last.")
                .readOnly()
                .closedWorld()
                .handler((in, call) -> new Tasks(onStore(() -> scheduler.list(call.session())).stream()
                        .map(new TaskViews(context, call.session())::of)
                        .toList()))
                .render((in, out) -> out.tasks().isEmpty()
                        ? "No tasks are scheduled."
                        : out.tasks().stream().map(this::describe).collect(joining("\n")))
                .presentationMeta((in, out) -> out.tasks().isEmpty()
                        ? Card.titled("Schedule").text("No tasks are scheduled.")
                        : Card.titled("Schedule")
                                .table(
                                        List.of("Task", "Rule", "Next", "Last run", "Id"),
                                        out.tasks().stream()
                                                .map(task -> task.row(clock.getZone()))
                                                .toList()));
    }

    private Tool<ScheduleInputs.Preview, Runs> previewTool() {
        return Tool.builder("schedule_preview", ScheduleInputs.Preview.class, Runs.class)
                .description(
                        "Shows when a schedule would fire, without creating it. Give one selector, as in schedule_create.")
                .readOnly()
                .closedWorld()
                .handler((in, call) -> preview(in))
                .render((in, out) -> StringUtils.capitalize(out.rule()) + ". In " + clock.getZone() + ":\n"
                        + IntStream.range(0, out.next().size())
                                .mapToObj(run ->
                                        out.local().get(run) + " (" + out.next().get(run) + ")")
                                .collect(joining("\n")))
                .presentationMeta((in, out) -> out.card())
                .build();
    }

    private Runs preview(ScheduleInputs.Preview request) {
        if (request.count() < 1 || request.count() > MAX_PREVIEW) {
            throw new ToolException("invalid_input", "count must be from 1 to " + MAX_PREVIEW);
        }
        ZonedDateTime now = ZonedDateTime.now(clock);
        Schedule schedule = request.requireSchedule(now);
        Instant from = request.from() == null ? now.toInstant() : TypedTimes.instant(request.from(), now);
        TaskDetails limits = request.limits(scheduler.now(schedule));
        List<Instant> runs = NextRun.from(schedule, NextRun.first(schedule, from))
                .limit(Math.min(request.count(), limits.maxRuns().orElse(MAX_PREVIEW)))
                .filter(limits::allowsRunAt)
                .toList();
        return new Runs(
                runs.stream().map(TaskJson::format).toList(),
                RuleWords.of(schedule, now.getZone()),
                runs.stream().map(run -> RuleWords.moment(run, now.getZone())).toList());
    }

    private <I> Tool.Builder<I, TaskView> changing(Tool.Builder<I, TaskView> tool, String verb) {
        return tool.closedWorld()
                .render((in, task) -> verb + " " + describe(task))
                .presentationMeta((in, task) -> task.card(verb));
    }

    /** Our own chat's model changes its tasks unasked, but not one that has a coding agent's powers. */
    private void requirePerson(ToolCall call, String id) throws IOException {
        if (!asksForApproval
                && call.caller() != ToolUse.Caller.PERSON
                && scheduler.details(id).isStandalone()) {
            throw new ToolException(
                    "denied", "That task runs in a coding agent, so the user must make this call themselves");
        }
    }

    private String describe(TaskView task) {
        return task.describe(clock.getZone());
    }

    private TaskView changed(ToolCall call, IoSupplier<TaskRow> change) {
        TaskViews views = new TaskViews(context, call.session());
        TaskRow row = onStore(change);
        scheduler.notifier().flush();
        return warningFor(row).map(warning -> views.withWarning(row, warning)).orElseGet(() -> views.of(row));
    }

    // The change is saved by now, so nothing here may fail the call.
    private Optional<String> warningFor(TaskRow row) {
        try {
            if (!row.active() && row.runNow() == null) {
                return Optional.empty();
            }
            if (row.hasStandaloneOwner()) {
                scheduler.wakeRunner();
            }
            return scheduler.obstacle(row);
        } catch (IOException e) {
            return Optional.of("It is not known whether anything will run it: " + e.getMessage()
                    + ". Keep gearloop serve running.");
        }
    }

    static <T> T onStore(IoSupplier<T> action) {
        try {
            return action.get();
        } catch (IOException e) {
            throw new ToolException("schedule_store", String.valueOf(e.getMessage()), e);
        }
    }
}
