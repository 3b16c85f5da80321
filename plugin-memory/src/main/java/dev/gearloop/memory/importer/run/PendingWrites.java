package dev.gearloop.memory.importer.run;

import static java.util.Objects.requireNonNull;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.ErasureStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * An import's writes, which go to the store in batches. In a dry run they go nowhere.
 *
 * <p>Additions are written before changes, so a crash may leave an old line beside its successor, but never neither.
 */
public final class PendingWrites {
    private static final int BATCH = 2_000;
    // Indexing at the end is far cheaper than as it goes, but the ids that wait for it must fit the heap.
    private static final int MAX_UNINDEXED = 200_000;

    private record Group(Destinations.Target target, Layer layer) {}

    private final EntryStore store;
    private final EntryRetriever retriever;
    private final boolean dryRun;
    private final Set<String> unindexed = new HashSet<>();
    private final Map<Group, List<Entry>> additions = new LinkedHashMap<>();
    private final Map<EntryLocation, Map<String, Function<Entry, Entry>>> changes = new LinkedHashMap<>();
    private final Map<ErasureStore, Set<String>> erasedIds = new HashMap<>();
    private int waiting;

    public PendingWrites(EntryStore store, EntryRetriever retriever, boolean dryRun) {
        this.store = store;
        this.retriever = retriever;
        this.dryRun = dryRun;
    }

    /** Reads the entries as they were when the import began, or later. */
    public <T> T read(EntryRetriever.Reader<T> reader) throws IOException {
        return retriever.readWithoutRefresh(reader);
    }

    /** Returns the entries that a filter selects. It is quick if there are none. */
    public List<StoredEntry> find(EntryFilter filter) throws IOException {
        return read(searcher -> searcher.exists(filter) ? searcher.list(filter) : List.of());
    }

    /** Returns whether the store has an id, or this import has added it. */
    public boolean has(String id) throws IOException {
        return unindexed.contains(id) || read(searcher -> searcher.exists(EntryFilter.id(id)));
    }

    /** Returns the ids and digests of what was erased. */
    public Set<String> erasedIn(Partition partition) throws IOException {
        ErasureStore erasures = store.erasuresOf(partition);
        if (!erasedIds.containsKey(erasures)) {
            erasedIds.put(erasures, erasures.erasedIds());
        }
        return requireNonNull(erasedIds.get(erasures));
    }

    public boolean hasWorkspace(Partition partition) throws IOException {
        return store.workspaces().exists(partition);
    }

    public void add(Destinations.Target target, Layer layer, Entry entry) throws IOException {
        unindexed.add(entry.id());
        additions
                .computeIfAbsent(new Group(target, layer), group -> new ArrayList<>())
                .add(entry);
        if (++waiting >= BATCH) {
            writeAdditions();
        }
    }

    /** Changes an entry at the end of the import. The change sees the entry as it is then. */
    public void change(StoredEntry stored, Function<Entry, Entry> change) {
        changes.computeIfAbsent(stored.location(), location -> new HashMap<>())
                .merge(stored.id(), change, Function::andThen);
    }

    public void link(Destinations.Target from, List<String> keys) throws IOException {
        if (!dryRun && !from.partition().isGlobal()) {
            store.workspaces().createIfMissing(from.partition(), from.workspaceName());
            for (String key : keys) {
                store.workspaces().link(from.partition(), Partition.synced(key));
            }
        }
    }

    /** Keeps some ids out of later imports. Those that the store has are left alone: an import never erases. */
    public void markErased(boolean local, List<String> ids) throws IOException {
        ErasureStore erasures = local ? store.localErasures() : store.syncedErasures();
        Set<String> known = erasures.erasedIds();
        List<String> unknown = new ArrayList<>();
        for (String id : ids) {
            if (!known.contains(id) && !has(id)) {
                unknown.add(id);
            }
        }
        if (!dryRun && !unknown.isEmpty()) {
            erasures.add(ErasureMark.of(unknown, List.of()));
            erasedIds.remove(erasures);
        }
    }

    public void finish() throws IOException {
        writeAdditions();
        if (!dryRun) {
            for (Map.Entry<EntryLocation, Map<String, Function<Entry, Entry>>> file : changes.entrySet()) {
                store.update(
                        file.getKey(),
                        entry -> Optional.of(file.getValue()
                                .getOrDefault(entry.id(), Function.identity())
                                .apply(entry)));
            }
        }
        changes.clear();
    }

    private void writeAdditions() throws IOException {
        if (!dryRun) {
            for (Map.Entry<Group, List<Entry>> group : additions.entrySet()) {
                Destinations.Target target = group.getKey().target();
                store.workspaces().createIfMissing(target.partition(), target.workspaceName());
                store.append(target.partition(), group.getKey().layer(), group.getValue());
            }
        }
        additions.clear();
        waiting = 0;
        if (unindexed.size() > MAX_UNINDEXED) {
            retriever.persist();
            unindexed.clear();
        }
    }
}
