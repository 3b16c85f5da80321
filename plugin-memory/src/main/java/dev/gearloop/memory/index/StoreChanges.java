package dev.gearloop.memory.index;

import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.support.FileStamp;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the locations in which a snapshot differs from the store. A service has one for each customer and day, so it compares
 * only those that may differ, where the store can tell. Not thread-safe.
 */
final class StoreChanges {
    /** The paths that differ, and the stamps of all that the store has. */
    record Found(List<String> paths, Map<String, FileStamp> stamps) {}

    private final EntryStore.Scanner scanner;
    // They are compared again, because the snapshot may have failed to take them in. Null after a change of snapshot.
    private @Nullable List<String> lastFound;

    StoreChanges(EntryStore.Scanner scanner) {
        this.scanner = scanner;
    }

    /** Takes what the snapshot knows of each location. */
    Found since(Map<String, IndexedFile> known) throws IOException {
        Map<String, FileStamp> stamps = scanner.scan();
        Optional<Set<String>> changed = scanner.takeChanged();
        List<String> paths = changed.isEmpty() || lastFound == null
                ? IndexedFile.changed(known, stamps)
                : Stream.concat(changed.get().stream(), lastFound.stream())
                        .distinct()
                        .filter(path -> !Objects.equals(stampOf(known.get(path)), stamps.get(path)))
                        .toList();
        lastFound = paths;
        return new Found(paths, stamps);
    }

    /** Call it when the snapshot is replaced. */
    void reset() {
        lastFound = null;
    }

    private static @Nullable FileStamp stampOf(@Nullable IndexedFile file) {
        return file == null ? null : file.stamp();
    }
}
