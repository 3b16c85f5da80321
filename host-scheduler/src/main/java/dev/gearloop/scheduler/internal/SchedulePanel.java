package dev.gearloop.scheduler.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Card;
import dev.gearloop.api.CardItem;
import dev.gearloop.api.Panel;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Session;
import dev.gearloop.api.Tool;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** {@code schedule_panel}, which is the Tasks view: the list, and a page for each task. */
record SchedulePanel(PluginContext context, Scheduler scheduler, Clock clock) {
    static final Panel PANEL = new Panel("Tasks", "schedule_panel");
    private static final int PAGE_SIZE = 25;
    private static final int MAX_PROMPT_IN_LIST = 200;

    record Input(
            @JsonPropertyDescription("The id of a task to show") @Nullable
            String task,

            @JsonProperty(defaultValue = "0") int offset) {
        Input {
            if (offset < 0) {
                throw new IllegalArgumentException("offset must not be negative");
            }
        }
    }

    record Output(JsonNode card) {}

    Tool<?, ?> tool() {
        return Tool.builder(PANEL.tool(), Input.class, Output.class)
                .description("Draws the Tasks view. schedule_list gives the same as data.")
                .readOnly()
                .uiOnly()
                .closedWorld()
                .handler((input, call) -> new Output(
                        ScheduleTools.onStore(() -> card(input, call.session())).toJson()))
                .presentationMeta((input, output) -> output.card())
                .build();
    }

    private Card card(Input input, Session viewer) throws IOException {
        List<TaskRow> rows = scheduler.list(viewer);
        TaskViews views = new TaskViews(context, viewer);
        if (input.task() == null) {
            return list(rows, views, input.offset());
        }
        Card card = Card.titled(PANEL.title())
                .action(Card.Action.of("Back", PANEL.tool()).with("offset", input.offset()));
        return rows.stream()
                .filter(row -> row.record().id().equals(input.task()))
                .findFirst()
                .map(row -> detail(card, row, views, input.offset()))
                .orElse(card.notice("This task no longer exists.", Card.Tone.PLAIN));
    }

    private Card list(List<TaskRow> rows, TaskViews views, int offset) throws IOException {
        Card card = Card.titled(PANEL.title()).action(new TaskForm(clock).create());
        if (rows.isEmpty()) {
            return card.notice(
                    "No tasks yet. A task is a prompt that is sent to the model later, once or repeatedly. Make one here, or ask for a reminder in the chat.",
                    Card.Tone.PLAIN);
        }
        // Pausing a task must not move it from under the pointer, so only those that are over go to the end.
        List<TaskRow> page = rows.stream()
                .sorted(Comparator.comparing(row -> !row.isUnfinished()))
                .skip(offset)
                .limit(PAGE_SIZE)
                .toList();
        Set<String> obstacles = new LinkedHashSet<>();
        for (TaskRow row : page.stream().filter(TaskRow::active).toList()) {
            scheduler.obstacle(row).ifPresent(obstacles::add);
        }
        for (String obstacle : obstacles) {
            card = card.notice(obstacle, Card.Tone.WARNING);
        }
        return card.list(page.stream()
                        .map(row -> item(row, views, offset, MAX_PROMPT_IN_LIST))
                        .toList())
                .pages("offset", offset, PAGE_SIZE, rows.size() > offset + PAGE_SIZE);
    }

    private Card detail(Card start, TaskRow row, TaskViews views, int offset) {
        Card card = start.list(List.of(item(row, views, offset, Integer.MAX_VALUE)));
        List<Instant> next = TaskViews.nextRuns(row);
        for (int run = 0; run < next.size(); run++) {
            card = card.time(run == 0 ? "Next run" : "Then", next.get(run));
        }
        List<TaskRow.Run> runs = views.of(row).history();
        return runs.isEmpty()
                ? card.heading("Runs").notice("It has not run yet.", Card.Tone.PLAIN)
                : card.heading("Runs")
                        .list(IntStream.range(0, runs.size())
                                .mapToObj(run -> withOutcome(
                                                CardItem.of(
                                                        "run/" + run,
                                                        runs.get(run).reply()),
                                                "",
                                                runs.get(run))
                                        .detail("", runs.get(run).time()))
                                .toList());
    }

    private CardItem item(TaskRow row, TaskViews views, int offset, int promptLength) {
        TaskView task = views.of(row);
        CardItem item = withStatus(
                        CardItem.of(task.id(), Texts.shorten(task.prompt(), promptLength))
                                .title(task.title()),
                        task)
                .opens(Card.Action.of("Open", PANEL.tool())
                        .with("task", task.id())
                        .with("offset", offset))
                .detail(StringUtils.capitalize(task.ruleAnywhere()));
        for (Instant next : TaskViews.nextRuns(row).stream().limit(1).toList()) {
            item = item.detail("Next", next);
        }
        if (task.until() != null) {
            item = item.detail("Until", task.until());
        }
        if (task.lastRun() != null) {
            item = withOutcome(item, "Last run: ", task.lastRun())
                    .detail("Last", task.lastRun().time());
        }
        if (task.restoredAt() != null) {
            item = item.detail("Restored from its backup", task.restoredAt());
        }
        if (task.folder() != null) {
            item = item.detail("Runs by itself in " + task.folder());
        }
        return withActions(
                row.hasStandaloneOwner() || views.isPrivate(row) ? item : item.session(task.sessionId()),
                row,
                task,
                views);
    }

    private CardItem withActions(CardItem start, TaskRow row, TaskView task, TaskViews views) {
        // The form would show the words of another workspace's private task.
        CardItem item = views.isPrivate(row) ? start : start.action(new TaskForm(clock).edit(row));
        if (row.isUnfinished()) {
            item = item.action(Card.Action.of(task.paused() ? "Resume" : "Pause", "schedule_update")
                    .with("id", task.id())
                    .with("paused", !task.paused()));
        }
        return item.action(Card.Action.of("Run now", "schedule_run").with("id", task.id()))
                .action(task.delete());
    }

    private static CardItem withStatus(CardItem item, TaskView task) {
        return switch (task.status()) {
            case "active" -> item.badge("Scheduled", Card.Tone.GOOD);
            case "paused" -> item.badge("Paused", Card.Tone.WARNING);
            case "failed" -> item.badge("Failed: run it, edit it or delete it", Card.Tone.BAD);
            default -> item.badge("Ended", Card.Tone.PLAIN);
        };
    }

    private static CardItem withOutcome(CardItem item, String prefix, TaskRow.Run run) {
        return switch (run.outcome()) {
            case "delivered" -> item.badge(StringUtils.capitalize(prefix + "answered"), Card.Tone.GOOD);
            case "retrying" -> item.badge(StringUtils.capitalize(prefix + "to be tried again"), Card.Tone.WARNING);
            default -> item.badge(StringUtils.capitalize(prefix + run.outcome()), Card.Tone.BAD);
        };
    }
}
