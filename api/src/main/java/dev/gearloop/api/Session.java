package dev.gearloop.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A conversation, as one plugin sees it. Thread-safe. */
public interface Session {
    /** Returns the id that the harness chose. It is arbitrary text: do not use it as a file name. */
    String id();

    /** Returns the absolute folder that the agent works in. Resolve relative paths against it. */
    Path workingDirectory();

    /**
     * Returns the name of the program that holds the conversation, such as {@code claude-code}, if the harness gave one.
     *
     * @since 0.2.0
     */
    default Optional<String> harness() {
        return Optional.empty();
    }

    /** Returns whether another agent, not a person, is on the other side. */
    boolean isSubagent();

    /** Returns whether a scheduled prompt can be delivered to this session. */
    boolean acceptsDeliveries();

    /** Returns the workspace that the harness chose. Without one, the working directory decides. */
    Optional<String> workspaceKey();

    /** Returns whether the session must reach nothing outside its {@link #workspaceKey}, as when it is one customer's. */
    boolean isConfined();

    /**
     * Returns where this session's data comes from, and how far the rules let it be kept now. Ask before you store
     * anything that a session said.
     *
     * @since 0.2.0
     */
    default Provenance provenance() {
        Provenance provenance = Provenance.of(workingDirectory());
        if (workspaceKey().isPresent()) {
            provenance = isConfined()
                    ? provenance.confinedTo(workspaceKey().get())
                    : provenance.inWorkspace(workspaceKey().get());
        }
        // A session that is not the host's has asked no rule.
        return (isSubagent() ? provenance.asSubagent() : provenance).restrictedTo(Retention.LOCAL);
    }

    /** Returns this plugin's items that really reached the model since the history was last compacted, oldest first. */
    List<DeliveredItem> deliveredContext();

    /**
     * Returns the {@linkplain StepResult#withData data} of the items in {@link #deliveredContext}, oldest first. Items
     * without data are left out.
     *
     * @since 0.2.0
     */
    default List<JsonNode> deliveredData() {
        return List.of();
    }
}
