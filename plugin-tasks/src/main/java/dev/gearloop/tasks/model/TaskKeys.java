package dev.gearloop.tasks.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.gearloop.api.Provenance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which scheduled tasks and which files are one task. */
public final class TaskKeys {
    private TaskKeys() {}

    /**
     * Gives each scheduled task its key: that of its content or, where several share it, that with a number. A task keeps
     * the key that it had, and never takes the key of one that was lost in another folder.
     *
     * @param restored the keys of the tasks that were just made from backups, by their ids
     */
    public static Map<String, LiveTask> assign(
            List<LiveTask> tasks, Map<String, LastSeenState> lastSeen, Map<String, String> restored) {
        Map<String, String> known = new HashMap<>();
        lastSeen.forEach((key, seen) -> known.put(seen.taskId(), key));
        known.putAll(restored);
        Map<String, LiveTask> byKey = new HashMap<>();
        List<LiveTask> unknown = new ArrayList<>();
        for (LiveTask task : tasks) {
            String key = known.getOrDefault(task.record().id(), "");
            if (task.record().id().isEmpty()
                    || !key.startsWith(task.record().key())
                    || byKey.putIfAbsent(key, task) != null) {
                unknown.add(task);
            }
        }
        unknown.sort(Comparator.comparing(task -> !task.active()));
        Map<String, Integer> firstFree = new HashMap<>();
        for (LiveTask task : unknown) {
            String content = task.record().key();
            int copy = firstFree.getOrDefault(content, 1);
            while (byKey.containsKey(numbered(content, copy))) {
                firstFree.put(content, ++copy);
            }
            while (byKey.containsKey(numbered(content, copy))
                    || wasElsewhere(lastSeen.get(numbered(content, copy)), task)) {
                copy++;
            }
            byKey.put(numbered(content, copy), task);
        }
        return byKey;
    }

    /** Groups files by task, the newest first. One that was edited stays with the task that this machine had in it. */
    static Map<String, List<BackupFile>> group(
            List<BackupFile> files, Set<String> live, Map<String, LastSeenState> lastSeen) {
        Set<String> unedited = files.stream().map(BackupFile::key).collect(toSet());
        Map<String, String> byName = new HashMap<>();
        Map<String, String> byId = new HashMap<>();
        lastSeen.forEach((key, seen) -> {
            if (!unedited.contains(key)) {
                seen.files().forEach(name -> byName.put(name, key));
                byId.put(seen.taskId(), key);
            }
        });
        byId.remove("");
        Function<BackupFile, String> keyOf = file -> {
            if (live.contains(file.key()) || lastSeen.containsKey(file.key())) {
                return file.key();
            }
            return Stream.of(
                            byName.get(file.nameDigest()),
                            byId.get(file.record().id()),
                            file.keyInName())
                    .filter(key -> key != null && lastSeen.containsKey(key) && !unedited.contains(key))
                    .findFirst()
                    .orElse(file.key());
        };
        return files.stream()
                .sorted(Comparator.comparing(BackupFile::backedUpAt).reversed())
                .collect(groupingBy(keyOf));
    }

    private static String numbered(String key, int copy) {
        return copy == 1 ? key : key + "." + copy;
    }

    private static boolean wasElsewhere(@Nullable LastSeenState seen, LiveTask task) {
        return seen != null
                && seen.owner().isPresent()
                && !task.origin()
                        .map(Provenance::workingDirectory)
                        .equals(seen.owner().map(owner -> owner.place().workingDirectory()));
    }
}
