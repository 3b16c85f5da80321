package dev.gearloop.host.internal.session;

import dev.gearloop.api.DeliveredItem;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Session;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * A session as one plugin sees it.
 *
 * @param described what the harness said of it, before any rule was asked
 */
record SessionView(
        String id,
        Provenance described,
        boolean acceptsDeliveries,
        SessionRecords records,
        ContextRecord contextRecord,
        String pluginId)
        implements Session {

    SessionView seenBy(RunningPlugin plugin) {
        return new SessionView(id, described, acceptsDeliveries, records, contextRecord, plugin.id());
    }

    /** Has the host record the session, before any plugin sees it act. */
    SessionView recorded() {
        records.record(id, described, contextRecord.file());
        return this;
    }

    @Override
    public Path workingDirectory() {
        return described.workingDirectory();
    }

    @Override
    public boolean isSubagent() {
        return described.isSubagent();
    }

    @Override
    public Optional<String> workspaceKey() {
        return described.workspaceKey();
    }

    @Override
    public boolean isConfined() {
        return described.isConfined();
    }

    @Override
    public Provenance provenance() {
        return records.applyRules(described);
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
