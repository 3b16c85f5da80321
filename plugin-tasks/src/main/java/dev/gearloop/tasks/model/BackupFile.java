package dev.gearloop.tasks.model;

import java.util.Optional;

/** One task's file. Its state is as it was found, and may be one that this version does not know. */
public record BackupFile(String fileName, String backedUpAt, String state, TaskRecord record) {
    public boolean is(State wanted) {
        return State.parse(state).equals(Optional.of(wanted));
    }
}
