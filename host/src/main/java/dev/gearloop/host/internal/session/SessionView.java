package dev.gearloop.host.internal.session;

import dev.gearloop.api.DeliveredItem;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Session;
import dev.gearloop.host.internal.invocation.Deadline;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A session as one plugin sees it, in one hook or call. Views of one session by one plugin are equal. */
final class SessionView implements Session {

    private final OpenSession session;
    private final String pluginId;
    private final Deadline deadline;

    SessionView(OpenSession session, String pluginId, Deadline deadline) {
        this.session = session;
        this.pluginId = pluginId;
        this.deadline = deadline;
    }

    @Override
    public String id() {
        return session.id();
    }

    @Override
    public Path workingDirectory() {
        return session.described().workingDirectory();
    }

    @Override
    public Optional<String> harness() {
        return session.harness();
    }

    @Override
    public boolean isSubagent() {
        return session.described().isSubagent();
    }

    @Override
    public boolean acceptsDeliveries() {
        return session.acceptsDeliveries();
    }

    @Override
    public Optional<String> workspaceKey() {
        return session.described().workspaceKey();
    }

    @Override
    public boolean isConfined() {
        return session.described().isConfined();
    }

    @Override
    public Provenance provenance() {
        return session.parts().records().applyRules(session.described());
    }

    @Override
    public List<DeliveredItem> deliveredContext() {
        return session.contextRecord().deliveredBy(pluginId);
    }

    @Override
    public List<JsonNode> deliveredData() {
        return session.contextRecord().dataOf(pluginId);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SessionView view && session.equals(view.session) && pluginId.equals(view.pluginId);
    }

    @Override
    public int hashCode() {
        return Objects.hash(session.id(), pluginId);
    }

    OpenSession session() {
        return session;
    }

    /** Returns the deadline of the hook or call that was given this view. */
    Deadline deadline() {
        return deadline;
    }
}
