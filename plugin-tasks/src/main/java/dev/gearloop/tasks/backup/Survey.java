package dev.gearloop.tasks.backup;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Session;
import dev.gearloop.api.ToolException;
import dev.gearloop.tasks.model.LastSeenState;
import dev.gearloop.tasks.model.LiveSchedule;
import dev.gearloop.tasks.model.Task;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Everything that is known of the tasks at one moment.
 *
 * @param unreadable the backup's files that were not understood, each with the cause
 * @param error why the scheduler could not be read; {@code live} is then empty
 * @param lastSeen this machine's record of its tasks, as it was read
 */
public record Survey(
        List<Task> tasks,
        List<String> unreadable,
        Optional<LiveSchedule> live,
        Optional<String> error,
        Map<String, LastSeenState> lastSeen,
        Instant at) {
    /** Returns the one task with a key. */
    public Task withKey(String key) {
        return only(task -> task.key().equals(key), "key");
    }

    /** Leaves out the private tasks of other workspaces. */
    public Survey visibleTo(Session session) {
        return new Survey(
                tasks.stream().filter(task -> task.isVisibleTo(session)).toList(),
                unreadable,
                live,
                error,
                lastSeen,
                at);
    }

    /** Returns the one task that a person would mean by a title. */
    public Task withTitle(String title) {
        return only(task -> task.record().title().strip().equalsIgnoreCase(title), "title");
    }

    private Task only(Predicate<Task> named, String by) {
        List<Task> all = tasks.stream().filter(named).toList();
        // The earlier versions of an edited task share its title, and are rarely meant.
        List<Task> current = all.stream()
                .filter(task -> !task.observed().isOver() || task.isHeld())
                .toList();
        List<Task> meant = current.isEmpty() ? all : current;
        if (meant.isEmpty()) {
            throw new ToolException("not_found", "No task has that " + by + "; the report lists them");
        }
        if (meant.size() > 1) {
            String choices = meant.stream()
                    .map(task -> task.key() + " (" + task.record().inWords() + ")")
                    .collect(joining(", "));
            throw new ToolException("ambiguous", "Several tasks have that title; give a key: " + choices);
        }
        return meant.get(0);
    }
}
