package dev.gearloop.memory.remember;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Writes entries to the store, and keeps the retriever informed. */
public final class EntryWriter {

    private final EntryStore store;
    private final EntryRetriever retriever;

    public EntryWriter(EntryStore store, EntryRetriever retriever) {
        this.store = store;
        this.retriever = retriever;
    }

    /** Runs work that reads and then writes, while nobody else can write. */
    public <T> T exclusively(IoSupplier<T> work) throws IOException {
        // Catching the index up can be slow, so it is done before other writers have to wait.
        if (store.isShared()) {
            retriever.refresh();
        } else {
            retriever.open();
        }
        return store.locked(work);
    }

    /** Adds entries whose text is already redacted. The workspace is created under the name if it is new. */
    public void append(Partition partition, String workspaceName, Layer layer, List<Entry> entries) throws IOException {
        store.locked(() -> {
            store.workspaces().createIfMissing(partition, workspaceName);
            retriever.appended(store.append(partition, layer, entries));
            return entries;
        });
    }

    /** Changes each entry of a location, and drops those for which the change returns nothing. */
    public void update(EntryLocation location, Function<Entry, Optional<Entry>> change) throws IOException {
        store.update(location, change);
    }

    /** Leaves out the entries that were erased, which a turn that is offered twice would bring back. */
    public List<Entry> withoutErased(Partition partition, List<Entry> entries) throws IOException {
        Set<String> erased = store.erasuresOf(partition).erasedIds();
        return entries.stream().filter(entry -> !erased.contains(entry.id())).toList();
    }

    /** Returns whether another replica may have erased a whole workspace after some time, as during a turn. */
    public boolean wasErasedSince(Partition partition, Instant time) throws IOException {
        return store.isShared()
                && store.erasuresOf(partition).marks().stream()
                        .anyMatch(
                                mark -> mark.until() != null && mark.reaches(partition) && time.isBefore(mark.until()));
    }
}
