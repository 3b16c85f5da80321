package dev.gearloop.memory.index;

import dev.gearloop.memory.store.Stored;
import java.util.Set;

/** An entry that this process has just written, and that the index has not taken in yet. */
public record Unindexed(Stored stored, String fingerprint, Set<String> terms) {}
