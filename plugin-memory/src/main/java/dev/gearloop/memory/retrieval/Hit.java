package dev.gearloop.memory.retrieval;

import dev.gearloop.memory.entry.StoredEntry;
import java.util.Optional;

/**
 * An entry that a search found.
 *
 * @param messageId the same for all the pieces of a long message
 * @param meaning empty unless both the query and the entry are embedded
 */
public record Hit(StoredEntry stored, String messageId, double score, WordMatch words, Optional<MeaningMatch> meaning) {
    public Hit withScore(double changed) {
        return new Hit(stored, messageId, changed, words, meaning);
    }

    public Hit withMeaning(Optional<MeaningMatch> measured) {
        return new Hit(stored, messageId, score, words, measured);
    }

    /** Says in numbers how well it matches. It holds none of the entry's text, so it may outlive an erasure. */
    public String explain() {
        return "has " + Math.round(100 * words.shareOfAll()) + "% of the words, by rarity"
                + meaning.map(match -> "; is " + Math.round(100 * match.own()) + "% close in meaning")
                        .orElse("");
    }
}
