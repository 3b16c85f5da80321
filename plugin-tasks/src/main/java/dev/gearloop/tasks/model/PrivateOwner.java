package dev.gearloop.tasks.model;

import dev.gearloop.api.Provenance;
import dev.gearloop.api.Session;
import org.jspecify.annotations.Nullable;

/**
 * Whose a task is that must stay on this machine.
 *
 * @param provenance null if nothing is known of its session but the id
 */
public record PrivateOwner(String sessionId, @Nullable Provenance provenance) {
    /** Returns whether a session may see the task, and have it restored. */
    public boolean includes(Session session) {
        if (provenance == null) {
            return sessionId.equals(session.id());
        }
        return provenance.workspaceKey().equals(session.workspaceKey())
                && (provenance.workspaceKey().isPresent()
                        || session.workingDirectory().startsWith(provenance.workingDirectory()));
    }
}
