package dev.gearloop.memory.retrieval;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns text into the terms by which it is found. Thread-safe. */
public interface TextAnalyzer {
    /** Returns the terms in order. An identifier gives its parts and its whole; CJK gives characters and pairs. */
    List<String> terms(String text);

    /** Returns the terms that tell what a text is about, without those in which anything at all is asked for. */
    Set<String> keywords(String text);

    /** Returns whether its script or its stop words show that a text is not in English. */
    boolean isForeign(String text);

    /** Returns the share of the shorter text's terms that the longer one has too. */
    default double overlap(String one, String other) {
        return overlap(new HashSet<>(terms(one)), new HashSet<>(terms(other)));
    }

    static double overlap(Set<String> first, Set<String> second) {
        long shared = first.stream().filter(second::contains).count();
        // One word in common is never a whole match.
        int shorter = Math.max(2, Math.min(first.size(), second.size()));
        return shared / (double) shorter;
    }
}
