package dev.gearloop.tasks.model;

import dev.gearloop.api.Provenance;
import java.util.List;
import java.util.Optional;

/**
 * This machine's record of a task that it has had. Release 0.1.0 recorded only the first two fields.
 *
 * @param state what it last observed
 * @param departures how many departures were already known when the task was last live
 * @param taskId the scheduler's id for it
 * @param limits its {@link TaskRecord#limitsText}
 * @param files the {@link BackupFile#nameDigest}s of its backups, by which one is known after an edit
 * @param removals how often its synced backup was found removed
 */
public record LastSeenState(
        State state,
        int departures,
        String taskId,
        String limits,
        List<String> files,
        int removals,
        Optional<Owner> owner) {
    /** The session that had the task, and the place where it ran. */
    public record Owner(String sessionId, Provenance place, boolean standalone) {}

    public LastSeenState(State state, int departures) {
        this(state, departures, "", "", List.of(), 0, Optional.empty());
    }

    LastSeenState in(State next) {
        return new LastSeenState(next, departures, taskId, limits, files, removals, owner);
    }

    public LastSeenState withFiles(List<BackupFile> backups) {
        return new LastSeenState(
                state,
                departures,
                taskId,
                limits,
                backups.stream().map(BackupFile::nameDigest).sorted().toList(),
                removals,
                owner);
    }
}
