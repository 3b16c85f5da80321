package dev.gearloop.scheduler.internal;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Schedule;
import dev.gearloop.api.Session;
import dev.gearloop.api.TaskDetails;
import dev.gearloop.support.Json;
import dev.gearloop.taskformat.RuleWords;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * Shows tasks to one session. Another workspace's private task is listed, so that it can be found and deleted, but its
 * words are not. It remembers what the rules said, so make one for each call.
 */
final class TaskViews {
    private static final int NEXT_RUNS = 3;

    private final Map<Provenance, Provenance> ruled = new HashMap<>();

    private final PluginContext context;
    private final Session viewer;

    TaskViews(PluginContext context, Session viewer) {
        this.context = context;
        this.viewer = viewer;
    }

    TaskView of(TaskRow row) {
        return TaskView.of(toJson(row));
    }

    TaskView withWarning(TaskRow row, String warning) {
        return TaskView.of(toJson(row).put("warning", warning));
    }

    private ObjectNode toJson(TaskRow row) {
        ObjectNode json = Json.MAPPER.valueToTree(row.record());
        ZoneId zone = context.clock().getZone();
        TaskDetails details = row.details();
        Schedule schedule = row.record().schedule();

        json.put("status", status(row))
                .put("sessionId", row.sessionId())
                .put("rule", RuleWords.of(schedule, zone))
                .put("paused", details.isPaused())
                .put("runs", details.runs());
        nextRuns(row).stream().map(run -> RuleWords.moment(run, zone)).forEach(json.putArray("nextRuns")::add);
        details.until().ifPresent(until -> json.put("until", until.toString()));
        details.maxRuns().ifPresent(maxRuns -> json.put("maxRuns", maxRuns));
        json.set("restoredAt", Json.MAPPER.valueToTree(row.past().restoredAt()));
        json.set("lastRun", Json.MAPPER.valueToTree(row.lastRun()));
        json.set("history", Json.MAPPER.valueToTree(row.runs()));
        if (isPrivate(row)) {
            String notice = "(shown only in its own workspace)";
            json.put("title", notice).put("prompt", notice);
            json.findParents("reply").forEach(run -> run.asObject().put("reply", notice));
        } else if (row.hasStandaloneOwner()) {
            json.put("folder", requireNonNull(row.owner()).workingDirectory().toString());
        }
        return json;
    }

    static List<Instant> nextRuns(TaskRow row) {
        TaskDetails details = row.details();
        int left = row.active() ? details.maxRuns().orElse(Integer.MAX_VALUE) - details.runs() : 0;
        return NextRun.from(row.record().schedule(), row.record().due())
                .limit(Math.max(0, Math.min(left, NEXT_RUNS)))
                .filter(details::allowsRunAt)
                .toList();
    }

    private static String status(TaskRow row) {
        if (row.active()) {
            return row.hasGivenUp() ? "failed" : "active";
        }
        return row.details().isPaused() ? "paused" : "inactive";
    }

    boolean isPrivate(TaskRow row) {
        return row.owner() != null && isPrivate(row.owner().provenanceOrPlace());
    }

    private boolean isPrivate(Provenance owner) {
        boolean samePlace = owner.workspaceKey().equals(viewer.workspaceKey())
                && (owner.workspaceKey().isPresent()
                        || viewer.workingDirectory().startsWith(owner.workingDirectory()));
        return !samePlace
                && (owner.isConfined()
                        || ruled.computeIfAbsent(owner, context::applyRules).retention() != Retention.SYNCED);
    }
}
