package dev.gearloop.tasks.backup;

import dev.gearloop.tasks.model.BackupFile;
import dev.gearloop.tasks.model.Task;
import dev.gearloop.tasks.model.TaskRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a restore will do, decided before it does anything.
 *
 * @param toChange the scheduled tasks whose files were edited
 * @param refused the title of each task that was asked for and cannot be created, with the reason
 */
public record RestorePlan(List<Task> toCreate, List<Task> toChange, List<String> refused) {
    /** Selects the tasks that this machine has lost. */
    public static Predicate<Task> lostHere() {
        return task -> task.isRestorable() && task.isFromThisMachine();
    }

    /** Selects all that a restore by hand covers. */
    public static Predicate<Task> all() {
        return task -> task.isRestorable() || task.edit().isPresent();
    }

    /** Selects one task by its key, even one that was deleted on purpose, unless it is scheduled. */
    public static Predicate<Task> named(String key) {
        return task ->
                task.key().equals(key) && (task.live().isEmpty() || task.edit().isPresent());
    }

    static RestorePlan of(Survey survey, Predicate<Task> wanted) {
        // Without the scheduler's list every task looks lost, and would be doubled.
        if (survey.error().isPresent()) {
            return new RestorePlan(List.of(), List.of(), List.of());
        }
        List<Task> toCreate = new ArrayList<>();
        List<Task> toChange = new ArrayList<>();
        List<String> refused = new ArrayList<>();
        for (Task task : survey.tasks().stream().filter(wanted).toList()) {
            TaskRecord record = task.edit().map(BackupFile::record).orElse(task.record());
            if (task.edit().isPresent() && record.schedule().isPresent()) {
                toChange.add(task);
            } else if (task.edit().isPresent()) {
                refused.add(record.title() + ": The rule in its edited file cannot be read.");
            } else if (record.isPast(survey.at())) {
                refused.add(record.title() + ": Its time has passed.");
            } else if (task.isHeld() || record.schedule().isEmpty()) {
                refused.add(record.title() + ": " + task.reason(survey.at()));
            } else {
                toCreate.add(task);
            }
        }
        return new RestorePlan(toCreate, toChange, refused);
    }
}
