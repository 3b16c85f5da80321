package dev.gearloop.memory.store;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.support.FileStamp;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Where entries are kept. It is the truth: the search index can be deleted and built again from it.
 *
 * <p>Several processes may share a store. Reading needs no lock, and each write takes the store's lock itself.
 * Implementations are thread-safe.
 *
 * <p>A store groups its entries into locations, which are read and indexed whole, so each should stay small. A location's
 * name must be a path that {@link EntryLocation#parse} accepts, even in a store without files: it tells the partition,
 * the layer and, for episodes, the day of writing. Its stamp needs a rough size, and must change with every write.
 */
public interface EntryStore {
    /**
     * What one location holds.
     *
     * @param problem what could not be read there, or empty
     */
    record Contents(List<Entry> entries, String problem) {}

    /** Entries that were added to the end of a location, and its stamps before and after. */
    record Appended(EntryLocation location, FileStamp before, FileStamp after, List<Entry> entries) {}

    /** Finds what changed, cheaply enough to ask on every call. Not thread-safe. */
    interface Scanner {
        /** Returns each location's path, with a stamp that changes when its entries do. The next scan may change the map. */
        Map<String, FileStamp> scan() throws IOException;

        /** Returns the paths that scans since the last call may have added, changed or removed, or nothing if any may have. */
        default Optional<Set<String>> takeChanged() {
            return Optional.empty();
        }
    }

    /** Returns whether other machines write to it directly, so that it changes all the time. */
    default boolean isShared() {
        return false;
    }

    /** Runs work while no other thread or process can write. The lock is reentrant. */
    <T> T locked(IoSupplier<T> work) throws IOException;

    /** Adds entries, and returns once a crash can no longer lose them. */
    List<Appended> append(Partition partition, Layer layer, List<Entry> entries) throws IOException;

    /** Reads a location. One that does not exist has no entries. */
    Contents read(EntryLocation location) throws IOException;

    /** Changes each entry of a location, and drops those for which the change returns nothing. */
    void update(EntryLocation location, Function<Entry, Optional<Entry>> change) throws IOException;

    Scanner newScanner();

    WorkspaceStore workspaces();

    ErasureStore syncedErasures();

    ErasureStore localErasures();

    default ErasureStore erasuresOf(Partition partition) {
        return partition.local() ? localErasures() : syncedErasures();
    }
}
