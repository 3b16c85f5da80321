package dev.gearloop.memory.retrieval;

import dev.gearloop.memory.entry.StoredEntry;
import java.util.Set;

/**
 * An entry that a search found.
 *
 * @param terms the searched terms that its own text has
 */
public record Hit(StoredEntry stored, double score, Set<String> terms) {}
