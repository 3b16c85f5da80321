package dev.gearloop.memory.erase.plan;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tells whether a text gives away what an entry said. */
public final class Repetition {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
    private static final Pattern NUMBER = Pattern.compile(".*\\p{N}.*");
    // Not a name with a version, such as postgres16.
    private static final Pattern CODE = Pattern.compile("(?=.*(\\d{3}|\\d[a-z]+\\d))(?=.*[a-z])[a-z\\d]{8,}");
    private static final int FEWEST_WORDS_OF_A_STATEMENT = 5;
    private static final int SHORTEST_VALUE = 3;
    private static final int FEWEST_TELLING_TERMS = 3;
    private static final double MOST = 0.8;
    private static final double HALF = 0.5;

    private final TextAnalyzer analyzer;
    private final Pattern wordForWord;
    private final Set<String> terms;
    /** The words with a digit in them. They are usually the point, and a text that lacks them says something else. */
    private final Set<String> values;

    private final boolean telling;
    private final boolean isLong;
    private final String fingerprint;

    public Repetition(StoredEntry subject, TextAnalyzer analyzer) {
        this.analyzer = analyzer;
        // A note's line is repeated without the note's name, unless it says too little alone.
        String body = subject.entry().body();
        String text = analyzer.terms(body).size() < FEWEST_TELLING_TERMS
                ? subject.entry().text()
                : body;
        List<String> words = words(text);
        // Languages without spaces have no edge of a word to look for.
        wordForWord = Pattern.compile("(?<![a-z\\p{N}])" + Pattern.quote(String.join(" ", words)) + "(?![a-z\\p{N}])");
        terms = Set.copyOf(analyzer.terms(text));
        values = words.stream()
                .filter(word ->
                        word.length() >= SHORTEST_VALUE && NUMBER.matcher(word).matches())
                .collect(toSet());
        fingerprint = Ids.fingerprint(text);
        isLong = Math.max(words.size(), terms.size()) >= FEWEST_WORDS_OF_A_STATEMENT || !values.isEmpty();
        // Erasing a "Yes, thanks" must not take every other with it.
        telling = !words.isEmpty()
                && (subject.layer().isCurated() || terms.size() >= FEWEST_TELLING_TERMS || !values.isEmpty());
    }

    /** Returns whether a text holds the entry's, up to case, spacing and punctuation. */
    public boolean isQuotedIn(String text) {
        return telling && wordForWord.matcher(String.join(" ", words(text))).find();
    }

    /** As {@link #isQuotedIn}, but a few common words inside another statement, which may say the opposite, do not count. */
    public boolean isStatedIn(String text) {
        return isQuotedIn(text) && (isLong || Ids.fingerprint(text).equals(fingerprint));
    }

    /** Returns whether a text quotes the entry, or says it in other words. */
    public boolean isRepeatedIn(String text) {
        if (!telling || isQuotedIn(text)) {
            return telling;
        }
        Set<String> words = Set.copyOf(words(text));
        if (values.stream().anyMatch(value -> CODE.matcher(value).matches() && words.contains(value))) {
            return true;
        }
        if (terms.size() < 2 || !words.containsAll(values)) {
            return false;
        }
        Set<String> theirs = Set.copyOf(analyzer.terms(text));
        long shared = terms.stream().filter(theirs::contains).count();
        return shared > 1 && shared >= terms.size() * (values.isEmpty() ? MOST : HALF);
    }

    private static List<String> words(String text) {
        return WORD.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
    }
}
