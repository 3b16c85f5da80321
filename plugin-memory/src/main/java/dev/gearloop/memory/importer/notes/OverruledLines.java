package dev.gearloop.memory.importer.notes;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.importer.markdown.Note;
import dev.gearloop.memory.importer.run.PendingWrites;
import dev.gearloop.memory.retrieval.EntryFilter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The lines that the user has corrected or forgotten, here or on another machine. */
public final class OverruledLines {
    private final NoteEntries entries;
    private final List<StoredEntry> lines = new ArrayList<>();
    private final Map<String, Set<String>> labelsBySource = new HashMap<>();

    public OverruledLines(PendingWrites writes) throws IOException {
        entries = new NoteEntries(writes);
        for (StoredEntry hidden : writes.find(new EntryFilter.Hidden())) {
            Entry entry = hidden.entry();
            if (entry.has(Entry.NOTE) && !NoteEntries.isRetired(entry) && entries.isOverruled(hidden)) {
                lines.add(hidden);
                labelsBySource
                        .computeIfAbsent(entry.get(Entry.SOURCE).orElse(""), source -> new TreeSet<>())
                        .add(Note.contextFingerprint(entry.body()));
            }
        }
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }

    /** Returns the fingerprints of the parents that a note's entries must no longer start with. */
    Set<String> parentsIn(String source) {
        return labelsBySource.getOrDefault(source, Set.of());
    }

    /** Returns an ending for a note's stamp, so that the note is read again when those parents change. */
    String stampOf(String source) {
        Set<String> parents = parentsIn(source);
        return parents.isEmpty() ? "" : " " + Ids.derived(parents.toArray(String[]::new));
    }

    /** Another machine may have replaced a line before it learnt that it was forgotten. The mark moves to that version. */
    void forgetLaterVersions() throws IOException {
        for (StoredEntry line : lines) {
            Optional<String> when = line.entry().get(Entry.FORGOTTEN);
            List<StoredEntry> versions = entries.versionsFrom(line);
            StoredEntry latest = versions.get(versions.size() - 1);
            if (when.isPresent()
                    && !entries.isHidden(latest.id())
                    && !latest.entry().has(Entry.PINNED)) {
                entries.change(latest.id(), entry -> entry.with(Entry.FORGOTTEN, when.get()));
                entries.change(line.id(), entry -> entry.with(Entry.RETIRED, when.get()));
            }
        }
    }
}
