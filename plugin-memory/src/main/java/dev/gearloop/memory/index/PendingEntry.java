package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import java.util.HashSet;
import java.util.Set;
import org.apache.lucene.index.Term;

/** An entry that this process has just written, and that is not indexed yet. It is no episode, and is not hidden. */
record PendingEntry(StoredEntry stored, Set<Term> tags, Set<String> terms) {
    static PendingEntry of(EntryDocument document, TextAnalyzer analyzer) {
        StoredEntry stored = document.stored();
        return new PendingEntry(
                stored,
                new HashSet<>(document.tags()),
                new HashSet<>(analyzer.terms(stored.entry().text())));
    }
}
