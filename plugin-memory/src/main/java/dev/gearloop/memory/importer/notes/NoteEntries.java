package dev.gearloop.memory.importer.notes;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.importer.run.PendingWrites;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntrySearcher;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Tells what has become of the entry of a note's line. */
final class NoteEntries {
    private final PendingWrites writes;

    NoteEntries(PendingWrites writes) {
        this.writes = writes;
    }

    /** Returns an entry's copies. Two machines that imported one note may each have written one. */
    List<StoredEntry> copies(String id) throws IOException {
        return writes.find(EntryFilter.id(id));
    }

    Optional<StoredEntry> find(String id) throws IOException {
        List<StoredEntry> copies = copies(id);
        return copies.stream()
                .filter(copy ->
                        copy.entry().has(Entry.FORGOTTEN) || copy.entry().has(Entry.PINNED))
                .findFirst()
                .or(() -> copies.stream().findFirst());
    }

    void change(String id, Function<Entry, Entry> change) throws IOException {
        for (StoredEntry copy : copies(id)) {
            if (!change.apply(copy.entry()).equals(copy.entry())) {
                writes.change(copy, change);
            }
        }
    }

    Set<String> termsOf(StoredEntry stored) throws IOException {
        return new HashSet<>(
                writes.read(EntrySearcher::analyzer).terms(stored.entry().body()));
    }

    boolean isHidden(String id) throws IOException {
        return writes.read(searcher -> searcher.isHidden(id));
    }

    /** Returns whether the user has forgotten it, corrected it, or edited it in memory's own file. */
    boolean isOverruled(StoredEntry stored) throws IOException {
        Entry entry = stored.entry();
        return (entry.has(Entry.FORGOTTEN) && !isRetired(entry))
                || isEditedByHand(stored)
                || writes.find(EntryFilter.superseding(entry.id())).stream()
                        .anyMatch(later -> !later.entry().has(Entry.NOTE));
    }

    /** Returns an entry, and after it those by which imports have replaced it in turn. */
    List<StoredEntry> versionsFrom(StoredEntry first) throws IOException {
        Map<String, StoredEntry> versions = new LinkedHashMap<>();
        Optional<StoredEntry> next = Optional.of(first);
        while (next.isPresent() && versions.putIfAbsent(next.get().id(), next.get()) == null) {
            next = replacementsOf(next.get().id()).stream().max(Comparator.comparing(later -> savedAt(later.entry())));
        }
        return List.copyOf(versions.values());
    }

    List<StoredEntry> replacementsOf(String id) throws IOException {
        return writes.find(EntryFilter.superseding(id)).stream()
                .filter(later -> later.entry().has(Entry.NOTE))
                .toList();
    }

    /** Returns when the note was saved from which an entry was read. */
    static Instant savedAt(Entry entry) {
        try {
            return entry.get(Entry.EDITED).map(Instant::parse).orElse(entry.at());
        } catch (DateTimeException damagedByHand) {
            return entry.at();
        }
    }

    static boolean isRetired(Entry entry) {
        return entry.has(Entry.RETIRED) && entry.get(Entry.RETIRED).equals(entry.get(Entry.FORGOTTEN));
    }

    private static boolean isEditedByHand(StoredEntry stored) {
        Entry entry = stored.entry();
        String key = stored.partition().key();
        return entry.hasOrigin(Origin.IMPORT)
                && !entry.id()
                        .equals(
                                entry.has(Entry.NOTE)
                                        ? NoteLine.idOf(key, entry.text())
                                        : Ids.derived(key, Ids.fingerprint(entry.text())));
    }
}
