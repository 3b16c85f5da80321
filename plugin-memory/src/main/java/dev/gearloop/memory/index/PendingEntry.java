package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.StoredEntry;
import java.util.Set;

/** An entry that this process has just written, and that the index has not taken in yet. */
public record PendingEntry(StoredEntry stored, String fingerprint, Set<String> terms) {}
