package dev.gearloop.memory.recall;

import dev.gearloop.memory.retrieval.TextAnalyzer;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Texts;
import java.util.Set;

/**
 * A prompt as recall understands it.
 *
 * @param ownKeywords for a follow-up, those that it adds to the turn before it
 */
record Prompt(String text, Set<String> keywords, Set<String> ownKeywords) {
    private static final int MAX_LENGTH = 4_000;
    private static final int MAX_CONTEXT = 300;

    static Prompt of(String original, TextAnalyzer analyzer) {
        // Before it is cut, because half a secret is not recognised, and the text may go to an embeddings endpoint.
        String typed = Redaction.ofEnds(original, 2 * MAX_LENGTH).text().replace(Redaction.MARK, " ");
        String text = typed.length() <= MAX_LENGTH
                ? typed
                : typed.substring(0, MAX_LENGTH / 2) + " " + typed.substring(typed.length() - MAX_LENGTH / 2);
        return new Prompt(text, analyzer.keywords(text), Set.of());
    }

    /** Returns a part of this prompt, which is redacted and cut already. */
    Prompt reducedTo(String part, TextAnalyzer analyzer) {
        return new Prompt(part, analyzer.keywords(part), ownKeywords);
    }

    /** Returns this as a follow-up to what was said before. */
    Prompt after(String earlier, TextAnalyzer analyzer) {
        String both = Texts.shorten(earlier, MAX_CONTEXT) + " " + text;
        return new Prompt(both, analyzer.keywords(both), keywords);
    }
}
