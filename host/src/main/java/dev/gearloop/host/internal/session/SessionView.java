package dev.gearloop.host.internal.session;

import dev.gearloop.api.DeliveredItem;
import dev.gearloop.api.Session;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A session as one plugin sees it. */
record SessionView(
        String id,
        Path workingDirectory,
        boolean isSubagent,
        boolean acceptsDeliveries,
        Optional<String> workspaceKey,
        boolean isConfined,
        ContextRecord contextRecord,
        String pluginId)
        implements Session {
    SessionView seenBy(RunningPlugin plugin) {
        return new SessionView(
                id,
                workingDirectory,
                isSubagent,
                acceptsDeliveries,
                workspaceKey,
                isConfined,
                contextRecord,
                plugin.id());
    }

    @Override
    public List<DeliveredItem> deliveredContext() {
        return contextRecord.deliveredBy(pluginId);
    }

    @Override
    public List<JsonNode> deliveredData() {
        return contextRecord.dataOf(pluginId);
    }
}
