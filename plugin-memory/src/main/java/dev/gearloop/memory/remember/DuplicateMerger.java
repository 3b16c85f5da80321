package dev.gearloop.memory.remember;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.store.EntryStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Makes one entry of a fact that two machines remembered before they synced. */
public final class DuplicateMerger {
    // Every machine must choose the same one.
    private static final Comparator<StoredEntry> OLDEST_FIRST =
            Comparator.comparing((StoredEntry stored) -> stored.entry().at()).thenComparing(StoredEntry::id);

    private final EntryStore store;
    private final EntryWriter writer;
    private final EntryRetriever retriever;

    public DuplicateMerger(EntryStore store, EntryWriter writer, EntryRetriever retriever) {
        this.store = store;
        this.writer = writer;
        this.retriever = retriever;
    }

    /** Has the oldest of each set of equal facts supersede the others, and returns whether there was any such set. */
    public boolean mergeIn(List<EntryLocation> changed) throws IOException {
        Set<Set<StoredEntry>> duplicates = new HashSet<>();
        for (EntryLocation location : changed) {
            if (location.layer().isCurated()) {
                List<Entry> entries = store.read(location).entries();
                duplicates.addAll(retriever.read(searcher -> duplicatesOf(entries, location.partition(), searcher)));
            }
        }
        for (Set<StoredEntry> same : duplicates) {
            merge(same);
        }
        return !duplicates.isEmpty();
    }

    private static List<Set<StoredEntry>> duplicatesOf(List<Entry> entries, Partition partition, EntrySearcher searcher)
            throws IOException {
        EntryFilter facts = EntryFilter.Flag.CURATED
                .and(EntryFilter.partition(partition))
                .except(EntryFilter.Flag.LOCAL)
                .current();
        List<Set<StoredEntry>> duplicates = new ArrayList<>();
        for (Entry entry : entries) {
            EntryFilter sameText = EntryFilter.sameText(entry.text());
            if (searcher.count(sameText) > 1) {
                List<StoredEntry> same = searcher.list(sameText.and(facts));
                if (same.stream().map(StoredEntry::id).distinct().count() > 1) {
                    duplicates.add(Set.copyOf(same));
                }
            }
        }
        return duplicates;
    }

    private void merge(Set<StoredEntry> same) throws IOException {
        StoredEntry kept = Collections.min(same, OLDEST_FIRST);
        boolean pinned = same.stream().anyMatch(stored -> stored.entry().has(Entry.PINNED));
        writer.update(kept.location(), entry -> {
            if (!entry.id().equals(kept.id())) {
                return Optional.of(entry);
            }
            Set<String> superseded = new TreeSet<>(entry.ids(Entry.SUPERSEDES));
            same.forEach(other -> superseded.add(other.id()));
            superseded.remove(kept.id());
            return Optional.of(
                    entry.with(Entry.SUPERSEDES, String.join(",", superseded)).withPinned(pinned));
        });
    }
}
