package dev.gearloop.tasks.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One task's file. Its state is as it was found, and may be one that this version does not know. With {@code privateTo} it lies outside the synced folder. */
public record BackupFile(
        String fileName, String backedUpAt, String state, TaskRecord record, Optional<PrivateOwner> privateTo) {
    private static final Pattern NAME = Pattern.compile(".*-([0-9a-f]{12}(?:\\.\\d{1,5})?)(?:-\\d+)?\\.json");

    public boolean is(State wanted) {
        return State.parse(state).equals(Optional.of(wanted));
    }

    /** Returns its task's key. Tasks with the same content are told apart by a number in their files' names. */
    public String key() {
        return record.key() + keyInName().replaceFirst("^[^.]*", "");
    }

    /** Stands for its name where that must not be stored, because the name has the task's title. */
    public String nameDigest() {
        return UUID.nameUUIDFromBytes(fileName.getBytes(UTF_8)).toString();
    }

    /** Returns whether it keeps its task from being restored. A task that was itself paused comes back paused. */
    public boolean isHold() {
        return is(State.PAUSED) && !record.limits().isPaused();
    }

    /** Returns the key that it was first written for, if its name still has that. */
    String keyInName() {
        Matcher name = NAME.matcher(fileName);
        return name.matches() ? name.group(1) : "";
    }
}
