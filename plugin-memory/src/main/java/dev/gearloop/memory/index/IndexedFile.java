package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.StoreUnavailableException;
import dev.gearloop.support.Failures;
import dev.gearloop.support.FileStamp;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the index knows of a file: the stamp that it had, and what was wrong with it. */
record IndexedFile(FileStamp stamp, String problem) {
    /** A file as it was just read. */
    record Reading(String path, IndexedFile state, List<EntryDocument> documents) {}

    /** Reads a file. The stamp is from before, so a write in between is seen next time. */
    static Reading read(EntryStore store, String path, FileStamp stamp) throws IOException {
        EntryLocation location = EntryLocation.parse(path).orElseThrow();
        try {
            EntryStore.Contents contents = store.read(location);
            return new Reading(
                    path, new IndexedFile(stamp, contents.problem()), EntryDocument.of(location, contents.entries()));
        } catch (StoreUnavailableException | InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            // No stamp, so that it is tried again: correcting its permissions would not change one.
            return new Reading(path, new IndexedFile(FileStamp.MISSING, Failures.explain(e)), List.of());
        }
    }

    /** Returns the paths that were added, changed or removed. */
    static List<String> changed(Map<String, IndexedFile> known, Map<String, FileStamp> found) {
        List<String> changed = new ArrayList<>();
        found.forEach((path, stamp) -> {
            IndexedFile file = known.get(path);
            if (file == null || !file.stamp().equals(stamp)) {
                changed.add(path);
            }
        });
        known.keySet().stream().filter(path -> !found.containsKey(path)).forEach(changed::add);
        return changed;
    }

    static Map<String, IndexedFile> decode(Map<String, String> manifest) {
        Map<String, IndexedFile> files = new HashMap<>();
        manifest.forEach((path, text) -> {
            String[] parts = text.split("\n", 2);
            files.put(path, new IndexedFile(FileStamp.parse(parts[0]), parts[1]));
        });
        return files;
    }

    static Map<String, String> encode(Map<String, IndexedFile> files) {
        return files.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        file -> file.getValue().stamp().format() + "\n"
                                + file.getValue().problem()));
    }
}
