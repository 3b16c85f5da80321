package dev.gearloop.tasks.backup;

import dev.gearloop.api.DeliveredItem;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Session;
import dev.gearloop.tasks.model.LastSeenState;
import dev.gearloop.tasks.model.Task;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The session that a restored task is given to, in the folder where the task ran before. */
record RestoredOwner(String id, Provenance provenance, boolean acceptsDeliveries) implements Session {
    /** A task goes to the restoring session, unless it ran elsewhere and its own session is still there. */
    static Session of(Task task, Optional<Session> restoring, Predicate<String> isPresent) {
        Optional<LastSeenState.Owner> former = task.lastSeen().flatMap(LastSeenState::owner);
        if (task.wasStandalone()) {
            return new RestoredOwner(
                    former.orElseThrow().sessionId(), former.orElseThrow().place(), /* acceptsDeliveries= */ false);
        }
        Session session = restoring.orElseThrow();
        return former.filter(owner -> !owner.place().workingDirectory().equals(session.workingDirectory()))
                .<Session>map(owner -> new RestoredOwner(
                        isPresent.test(owner.sessionId()) ? owner.sessionId() : session.id(),
                        owner.place(),
                        session.acceptsDeliveries()))
                .orElse(session);
    }

    @Override
    public Path workingDirectory() {
        return provenance.workingDirectory();
    }

    @Override
    public boolean isSubagent() {
        return false;
    }

    @Override
    public Optional<String> workspaceKey() {
        return provenance.workspaceKey();
    }

    @Override
    public boolean isConfined() {
        return provenance.isConfined();
    }

    @Override
    public List<DeliveredItem> deliveredContext() {
        return List.of();
    }
}
