package dev.gearloop.memory.search;

import dev.gearloop.memory.entry.StoredEntry;
import java.util.List;

/** An entry with its earlier and later versions, the episodes that it came from, and those around it. */
public record EntryHistory(
        StoredEntry stored,
        boolean superseded,
        List<StoredEntry> history,
        List<StoredEntry> sources,
        List<StoredEntry> neighbours) {}
