package dev.gearloop.memory.store.database;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.ErasureStore;
import dev.gearloop.memory.store.WorkspaceStore;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Keeps entries in the database that replicas share. Local workspaces stay in a store on this machine. */
public final class DatabaseEntryStore implements EntryStore {
    private final MemoryTables tables;
    private final EntryStore local;
    private final EntryRows rows;
    private final DatabaseErasures erasures;

    /** The local store's lock must be one that replicas share. */
    public DatabaseEntryStore(MemoryTables tables, EntryStore local, Clock clock) {
        this.tables = tables;
        this.local = local;
        rows = new EntryRows(tables, clock);
        erasures = new DatabaseErasures(tables);
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public <T> T locked(IoSupplier<T> work) throws IOException {
        return local.locked(work);
    }

    @Override
    public List<Appended> append(Partition partition, Layer layer, List<Entry> entries) throws IOException {
        return partition.local()
                ? local.append(partition, layer, entries)
                : locked(() -> rows.append(partition, layer, entries));
    }

    @Override
    public Contents read(EntryLocation location) throws IOException {
        return location.partition().local() ? local.read(location) : new Contents(rows.read(location), "");
    }

    @Override
    public void update(EntryLocation location, Function<Entry, Optional<Entry>> change) throws IOException {
        if (location.partition().local()) {
            local.update(location, change);
        } else {
            locked(() -> {
                rows.update(location, change);
                return location;
            });
        }
    }

    /** Records a mark, and in the same transaction removes the entries that it names from some of the database's locations. */
    public void erase(ErasureMark mark, Set<EntryLocation> locations) throws IOException {
        rows.erase(mark, locations);
    }

    /** Records a mark, and in the same transaction removes all that the database has of a workspace. */
    public void erase(ErasureMark mark, Partition workspace) throws IOException {
        rows.erase(mark, workspace);
    }

    @Override
    public EntryStore.Scanner newScanner() {
        return new LocationScanner(tables, local.newScanner());
    }

    @Override
    public WorkspaceStore workspaces() {
        return new DatabaseWorkspaces(tables, local.workspaces());
    }

    @Override
    public ErasureStore syncedErasures() {
        return erasures;
    }

    @Override
    public ErasureStore localErasures() {
        return local.localErasures();
    }
}
