package dev.gearloop.memory.retrieval;

import java.util.Set;
import java.util.function.Predicate;

/**
 * What to search for.
 *
 * @param usesTerm chooses among the text's terms
 * @param maxTerms how many of the chosen terms are searched for, the rarest first
 * @param limit the most entries to return
 */
public record EntryQuery(
        String text, Predicate<String> usesTerm, int maxTerms, int limit, Embedding.Pending embedding) {
    private static final int MAX_TERMS = 32;
    private static final int FEW_TERMS = 6;

    public static EntryQuery of(String text, int limit) {
        return new EntryQuery(text, term -> true, MAX_TERMS, limit, Embedding.Pending.NONE);
    }

    /** Returns a cheaper query, which is enough to find an entry that says nearly the same. */
    public static EntryQuery byRarestTerms(String text, int limit) {
        return new EntryQuery(text, term -> true, FEW_TERMS, limit, Embedding.Pending.NONE);
    }

    public EntryQuery usingOnly(Set<String> terms, int most) {
        return new EntryQuery(text, terms::contains, most, limit, embedding);
    }

    public EntryQuery withMeaning(Embedding.Pending pending) {
        return new EntryQuery(text, usesTerm, maxTerms, limit, pending);
    }

    public EntryQuery withText(String other) {
        return new EntryQuery(other, usesTerm, maxTerms, limit, embedding);
    }
}
