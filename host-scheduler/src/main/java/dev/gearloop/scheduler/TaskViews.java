package dev.gearloop.scheduler;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Session;
import dev.gearloop.support.Json;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * Shows tasks to one session. Another workspace's private task is listed, so that it can be found and deleted, but its
 * words are not. It remembers what the rules said, so make one for each call.
 */
final class TaskViews {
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
        json.put("status", row.active() ? "active" : "inactive").put("sessionId", row.sessionId());
        json.set("lastRun", Json.MAPPER.valueToTree(row.lastRun()));
        if (row.owner() != null && isPrivate(row.owner().provenanceOrPlace())) {
            String notice = "(shown only in its own workspace)";
            json.put("title", notice).put("prompt", notice);
            if (json.get("lastRun") instanceof ObjectNode run) {
                run.put("reply", notice);
            }
        }
        return json;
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
