package dev.gearloop.memory.recall;

import dev.gearloop.memory.entry.StoredEntry;

/**
 * An entry that recall has chosen.
 *
 * @param why holds none of the entry's text, since a session's record keeps it after an erasure
 */
public record Recalled(StoredEntry stored, String why) {}
