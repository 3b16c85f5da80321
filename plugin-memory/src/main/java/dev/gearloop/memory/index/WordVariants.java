package dev.gearloop.memory.index;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Finds the words of the index that a searched word may stand for. Each method returns spellings, not terms. */
final class WordVariants {
    private static final int SHORTEST_PART = 4;
    private static final int SHORTEST_STEM = 3;
    private static final int SHORTEST_COMPOUND = 9;
    // Among shorter words, one letter's difference is mostly another word.
    private static final int SHORTEST_TYPO = 6;
    private static final int MAX_LENGTH = 60;
    private static final int MAX_WORDS_READ = 200;
    private static final int MAX_VARIANTS = 12;
    /** Starts a word that is spelt backwards, so that its ending can be looked up like a beginning. */
    private static final String BACKWARDS = "<";

    private final IndexReader reader;
    private final @Nullable Terms spellings;

    WordVariants(IndexReader reader) throws IOException {
        this.reader = reader;
        spellings = MultiTerms.getTerms(reader, Fields.SPELLINGS);
    }

    /** Returns what {@link Fields#SPELLINGS} holds for a word. */
    static List<String> toIndex(String word) {
        if (word.length() < SHORTEST_STEM || word.length() > MAX_LENGTH || !Character.isLetter(word.charAt(0))) {
            return List.of();
        }
        return word.length() < SHORTEST_COMPOUND ? List.of(word) : List.of(word, BACKWARDS + reversed(word));
    }

    /** Returns the same word with another ending in one of some languages, or with a number, as in OAuth2. */
    Set<String> forms(String word, Set<Languages.Latin> languages) throws IOException {
        Set<String> forms = new HashSet<>();
        Map<String, List<Languages.Latin>> byStem =
                languages.stream().collect(groupingBy(language -> language.stem(word)));
        for (Map.Entry<String, List<Languages.Latin>> stem : byStem.entrySet()) {
            if (stem.getKey().length() >= SHORTEST_PART) {
                // A stem's last letter may be one that no form has there: journaux gives journal.
                for (String other : startingWith(stem.getKey()
                        .substring(0, Math.max(SHORTEST_PART, stem.getKey().length() - 1)))) {
                    if (stem.getValue().stream()
                            .anyMatch(language -> language.stem(other).equals(stem.getKey()))) {
                        forms.add(other);
                    }
                }
            }
        }
        if (word.length() >= SHORTEST_STEM && word.chars().allMatch(Character::isLetter)) {
            forms.addAll(between(word + "0", word + ":"));
        }
        return shortest(forms);
    }

    /** Returns the longer words that start with it. */
    Set<String> completions(String beginning) throws IOException {
        return shortest(startingWith(beginning));
    }

    /** Returns the compounds that start or end with it, and the two words of which it is a compound. */
    Set<String> compounds(String word) throws IOException {
        Set<String> found = new HashSet<>();
        if (word.length() < SHORTEST_PART || !word.chars().allMatch(Character::isLetter)) {
            return found;
        }
        found.addAll(startingWith(word));
        for (String backwards : startingWith(BACKWARDS + reversed(word))) {
            if (backwards.length() - BACKWARDS.length() >= word.length() + SHORTEST_PART) {
                found.add(reversed(backwards.substring(BACKWARDS.length())));
            }
        }
        for (int cut = SHORTEST_PART;
                word.length() >= SHORTEST_COMPOUND && cut <= word.length() - SHORTEST_PART;
                cut++) {
            // A linking letter may stand between the parts, as in Arbeitszeit.
            for (String head :
                    List.of(word.substring(0, cut), word.substring(0, cut).replaceFirst("[sn]$", ""))) {
                if (exists(head) && exists(word.substring(cut))) {
                    found.addAll(List.of(head, word.substring(cut)));
                }
            }
        }
        return shortest(found);
    }

    /** Returns the words that are one slip away: a letter wrong, missing or added, or two letters swapped. */
    Set<String> corrections(String word) throws IOException {
        Set<String> found = new HashSet<>();
        if (spellings != null
                && word.length() > SHORTEST_PART
                && word.length() <= MAX_LENGTH
                && word.chars().allMatch(Character::isLetter)) {
            TermsEnum near = new FuzzyTermsEnum(
                    spellings,
                    new Term(Fields.SPELLINGS, word),
                    /* maxEdits= */ 1,
                    /* prefixLength= */ 1,
                    /* transpositions= */ true);
            for (BytesRef next = near.next(); next != null; next = near.next()) {
                String other = next.utf8ToString();
                if (Math.max(word.length(), other.length()) >= SHORTEST_TYPO || hasSameLetters(word, other)) {
                    found.add(other);
                }
            }
        }
        return shortest(found);
    }

    private boolean exists(String word) throws IOException {
        return reader.docFreq(new Term(Fields.SPELLINGS, word)) > 0;
    }

    private Set<String> startingWith(String beginning) throws IOException {
        return between(beginning, beginning + Character.toString(Character.MAX_CODE_POINT));
    }

    private Set<String> between(String first, String end) throws IOException {
        Set<String> found = new HashSet<>();
        TermsEnum words = spellings == null ? TermsEnum.EMPTY : spellings.iterator();
        BytesRef limit = new BytesRef(end);
        if (words.seekCeil(new BytesRef(first)) != TermsEnum.SeekStatus.END) {
            for (BytesRef word = words.term();
                    word != null && word.compareTo(limit) < 0 && found.size() < MAX_WORDS_READ;
                    word = words.next()) {
                found.add(word.utf8ToString());
            }
        }
        return found;
    }

    private static Set<String> shortest(Set<String> words) {
        return words.stream()
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .limit(MAX_VARIANTS)
                .collect(toSet());
    }

    private static boolean hasSameLetters(String one, String other) {
        return Arrays.equals(
                one.chars().sorted().toArray(), other.chars().sorted().toArray());
    }

    private static String reversed(String word) {
        return new StringBuilder(word).reverse().toString();
    }
}
