package dev.gearloop.memory.search;

import dev.gearloop.memory.entry.StoredEntry;
import java.util.Set;

/**
 * An entry that was found, and the part of its text to show.
 *
 * @param messageId the id of its message's first piece if words or meaning found it, and else its own
 * @param why says why it was found
 * @param terms the searched terms that it has
 */
public record Excerpt(StoredEntry stored, String messageId, String text, String why, Set<String> terms) {}
