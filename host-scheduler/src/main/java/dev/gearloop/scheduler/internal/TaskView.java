package dev.gearloop.scheduler.internal;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Card;
import dev.gearloop.support.Json;
import dev.gearloop.taskformat.RuleWords;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A task as the tools show it: its record, and how it fares.
 *
 * @param status {@code active}, {@code paused}, {@code failed} or {@code inactive}
 * @param nextRuns in local time
 * @param history the runs that are kept, the latest first
 */
record TaskView(
        String id,
        String kind,
        String title,
        String prompt,
        @Nullable Long afterSeconds,
        @Nullable Long everySeconds,
        @Nullable String time,
        @Nullable String expression,
        @Nullable String timeZone,
        @Nullable List<Integer> weekdays,
        String scheduledAt,
        String status,
        String sessionId,
        TaskRow.@Nullable Run lastRun,
        @Nullable String warning,
        String rule,
        List<String> nextRuns,
        boolean paused,
        @Nullable Instant until,
        @Nullable Integer maxRuns,
        int runs,
        List<TaskRow.Run> history,
        @Nullable Path folder,
        @Nullable Instant restoredAt) {
    static TaskView of(ObjectNode json) {
        return Json.MAPPER.treeToValue(json, TaskView.class);
    }

    String describe(ZoneId zone) {
        String earlier = history.stream()
                .skip(1)
                .map(run -> RuleWords.moment(run.time(), zone) + " " + run.outcome())
                .collect(joining("; "));
        return "\"" + title + "\" (" + id + "): " + ruleWithLimits(zone) + "; " + next()
                + (folder == null ? "; in session " + sessionId : "; runs by itself in " + folder)
                + (lastRun == null ? "" : "\n  Last run " + last(zone))
                + (earlier.isEmpty() ? "" : "\n  Earlier: " + earlier)
                + (restoredAt == null ? "" : "\n  " + restored(zone))
                + (warning == null ? "" : "\n" + warning);
    }

    Card.Row row(ZoneId zone) {
        Card.Row row = Card.Row.of(
                        title, ruleWithLimits(zone), next(), lastRun == null ? restored(zone) : last(zone), id)
                .action(Card.Action.of("Run now", "schedule_run").with("id", id));
        if (!status.equals("inactive")) {
            row = row.action(Card.Action.of(paused ? "Resume" : "Pause", "schedule_update")
                    .with("id", id)
                    .with("paused", !paused));
        }
        return row.action(delete());
    }

    Card.Action delete() {
        return Card.Action.of("Delete", "schedule_delete")
                .with("id", id)
                .confirming("Delete the task \"" + title + "\" and the record of its runs?");
    }

    /** Says what a change has made of the task. */
    Card card(String verb) {
        Card said = Card.titled("Schedule")
                .text(verb + " \"" + title + "\": " + ruleAnywhere() + (status.equals("active") ? "" : "; " + next())
                        + ".");
        Card card = status.equals("active") ? said.time("Next run", Instant.parse(scheduledAt)) : said;
        return warning == null ? card : card.notice(warning, Card.Tone.WARNING);
    }

    /** Returns the rule for a viewer whose zone is not known, and who is shown the next run beside it. */
    String ruleAnywhere() {
        String zone = timeZone == null || rule.endsWith(timeZone) ? "" : " " + timeZone;
        return (rule.startsWith("once") ? "once" : rule + zone)
                + (maxRuns == null ? "" : ", " + runs + " of " + maxRuns + " runs done");
    }

    private String ruleWithLimits(ZoneId zone) {
        return rule
                + (until == null ? "" : ", until " + RuleWords.moment(until, zone))
                + (maxRuns == null ? "" : ", " + runs + " of " + maxRuns + " runs done");
    }

    private String next() {
        return switch (status) {
            case "paused" -> "paused";
            case "failed" -> "failed, and waits for schedule_run, schedule_update or schedule_delete";
            case "active" -> "next on " + String.join(", ", nextRuns);
            default -> "done";
        };
    }

    private String last(ZoneId zone) {
        return lastRun == null
                ? ""
                : RuleWords.moment(lastRun.time(), zone) + ", " + lastRun.outcome() + ": " + lastRun.reply();
    }

    private String restored(ZoneId zone) {
        return restoredAt == null ? "" : "Restored from its backup on " + RuleWords.moment(restoredAt, zone);
    }
}
