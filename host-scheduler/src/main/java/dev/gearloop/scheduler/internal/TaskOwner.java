package dev.gearloop.scheduler.internal;

import dev.gearloop.api.Provenance;
import dev.gearloop.api.Session;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The session that a task is delivered into.
 *
 * @param workingDirectory the one in which the task was made
 * @param subagent always false; the stored format has it
 * @param standalone true if the session is another program's, so that the task runs by itself
 * @param provenance the session's when the task was made; release 0.1.0 did not record it
 */
public record TaskOwner(
        String id,
        Path workingDirectory,
        boolean subagent,
        @Nullable String confinedTo,
        @Nullable Provenance provenance,
        @Nullable Boolean standalone) {
    static TaskOwner of(Session session) {
        String confinedTo = session.isConfined() ? session.workspaceKey().orElseThrow() : null;
        return new TaskOwner(
                session.id(),
                session.workingDirectory(),
                /* subagent= */ false,
                confinedTo,
                session.provenance(),
                session.acceptsDeliveries() ? null : true);
    }

    /** Stands in for the owner of a task that was stored with nothing but its session's id. */
    static TaskOwner inCurrentDirectory(String id) {
        return new TaskOwner(
                id,
                Path.of("").toAbsolutePath(),
                /* subagent= */ false,
                /* confinedTo= */ null,
                /* provenance= */ null,
                /* standalone= */ null);
    }

    public Provenance provenanceOrPlace() {
        if (provenance != null) {
            return provenance;
        }
        return confinedTo == null
                ? Provenance.of(workingDirectory)
                : Provenance.of(workingDirectory).confinedTo(confinedTo);
    }
}
