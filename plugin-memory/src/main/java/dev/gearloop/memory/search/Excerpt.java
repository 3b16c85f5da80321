package dev.gearloop.memory.search;

import dev.gearloop.memory.entry.StoredEntry;

/**
 * An entry that was found, and the part of its text to show.
 *
 * @param why says why it was found
 */
public record Excerpt(StoredEntry stored, String text, String why) {}
