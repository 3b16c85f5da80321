package dev.gearloop.tasks.model;

import java.util.Optional;

/** One task's file. Its state is as it was found, and may be one that this version does not know. With {@code privateTo} it lies outside the synced folder. */
public record BackupFile(
        String fileName, String backedUpAt, String state, TaskRecord record, Optional<PrivateOwner> privateTo) {
    public boolean is(State wanted) {
        return State.parse(state).equals(Optional.of(wanted));
    }
}
