package dev.gearloop.memory.index;

import static java.util.Objects.requireNonNull;

import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.WordMatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.Query;

/** The words of one query, how rare each is, and the terms that stand for it. */
final class QueryWords {
    /** How loosely a word is matched. Each includes those before it. */
    enum Tolerance {
        EXACT,
        /** Other endings, in a query that may not be in English. */
        FORMS,
        /** Prefixes, compounds and typos, for words that no entry has. */
        UNKNOWN_WORDS,
        /** Prefixes and compounds for every word. */
        ALL_WORDS
    }

    /**
     * @param weight its inverse document frequency
     * @param variants the other terms that stand for it
     */
    private record QueryWord(String term, int frequency, double weight, Set<String> variants) {}

    private static final Pattern WILDCARD = Pattern.compile("([\\p{L}\\p{N}]{2,})\\*(?![\\p{L}\\p{N}*])");
    private static final float BESIDE_EXACT = 0.3f;
    private static final float INSTEAD_OF_EXACT = 0.7f;
    // Each costs several look-ups in the dictionary, and a paste has hundreds of unknown words.
    private static final int MAX_WORDS_VARIED = 8;

    private final LuceneSearcher searcher;
    private final List<QueryWord> words = new ArrayList<>();
    private double unknownWeight;
    private int count;

    QueryWords(LuceneSearcher searcher, EntryQuery query, Tolerance tolerance) throws IOException {
        this.searcher = searcher;
        Map<String, String> spellings = new LinkedHashMap<>();
        String text = tolerance == Tolerance.EXACT ? query.text() : Languages.withoutStopWords(query.text());
        for (LuceneAnalyzer.Word word : searcher.analyzer().words(text)) {
            if (query.usesTerm().test(word.term())) {
                spellings.putIfAbsent(word.term(), word.spelling());
            }
        }
        Map<String, Integer> frequencies = new HashMap<>();
        for (String term : spellings.keySet()) {
            frequencies.put(term, searcher.terms().frequency(term));
        }
        List<Map.Entry<String, Integer>> rarestFirst = new ArrayList<>(new TreeMap<>(frequencies).entrySet());
        rarestFirst.sort(Map.Entry.comparingByValue());
        Set<Languages.Latin> languages = tolerance == Tolerance.EXACT ? Set.of() : Languages.of(query.text());
        for (Map.Entry<String, Integer> term : rarestFirst) {
            Set<String> variants = tolerance == Tolerance.EXACT || count++ >= MAX_WORDS_VARIED
                    ? new HashSet<>()
                    : variants(
                            requireNonNull(spellings.get(term.getKey())),
                            term.getValue(),
                            query.text(),
                            languages,
                            tolerance);
            variants.removeAll(spellings.keySet());
            add(term.getKey(), term.getValue(), variants, query.maxTerms());
        }
        count = spellings.size();
    }

    boolean isSingle() {
        return count == 1;
    }

    Set<String> terms() {
        Set<String> terms = new HashSet<>();
        for (QueryWord word : words) {
            terms.add(word.term());
            terms.addAll(word.variants());
        }
        return terms;
    }

    /** Returns a clause for each word. A word scores once, however many of its variants an entry has. */
    List<Query> clauses(String field, float boost) throws IOException {
        List<Query> clauses = new ArrayList<>();
        for (QueryWord word : words) {
            List<Query> terms = new ArrayList<>(List.of(searcher.terms().query(field, word.term())));
            for (String variant : word.variants()) {
                // A rare variant must not outscore the word itself.
                double rarity = Math.min(
                        1, word.weight() / searcher.weight(searcher.terms().frequency(variant)));
                terms.add(new BoostQuery(
                        searcher.terms().query(field, variant), (float) (rarity * worthOfVariant(word))));
            }
            clauses.add(new BoostQuery(terms.size() == 1 ? terms.get(0) : new DisjunctionMaxQuery(terms, 0), boost));
        }
        return clauses;
    }

    /** Describes an entry that has some of the {@link #terms}. */
    WordMatch match(Set<String> found) {
        Set<String> exact = new HashSet<>();
        Set<String> loose = new HashSet<>();
        double matched = 0;
        double known = 0;
        for (QueryWord word : words) {
            known += word.weight();
            if (found.contains(word.term())) {
                exact.add(word.term());
                matched += word.weight();
            } else if (!Collections.disjoint(found, word.variants())) {
                word.variants().stream().filter(found::contains).forEach(loose::add);
                matched += word.weight() * worthOfVariant(word);
            }
        }
        return matched == 0
                ? WordMatch.NONE
                : new WordMatch(
                        exact, loose, matched / known, matched / (known + unknownWeight), matched / searcher.weight(1));
    }

    private void add(String term, int frequency, Set<String> variants, int maxWords) throws IOException {
        int highest = frequency;
        for (String variant : frequency == 0 ? variants : Set.<String>of()) {
            highest = Math.max(highest, searcher.terms().frequency(variant));
        }
        if (highest == 0) {
            unknownWeight += searcher.weight(0);
        } else if (words.size() < maxWords) {
            words.add(new QueryWord(term, frequency, searcher.weight(highest), variants));
        }
    }

    private Set<String> variants(
            String word, int frequency, String query, Set<Languages.Latin> languages, Tolerance tolerance)
            throws IOException {
        WordVariants dictionary = searcher.variants();
        boolean loose = tolerance == Tolerance.ALL_WORDS || (tolerance == Tolerance.UNKNOWN_WORDS && frequency == 0);
        Set<String> spellings = new HashSet<>();
        if (loose || frequency == 0 || languages.size() == 1) {
            spellings.addAll(dictionary.forms(word, languages));
        }
        if (loose || languages.equals(Set.of(Languages.Latin.GERMAN))) {
            spellings.addAll(dictionary.compounds(word));
        }
        if (tolerance != Tolerance.FORMS
                && WILDCARD.matcher(query)
                        .results()
                        .anyMatch(match -> match.group(1).equalsIgnoreCase(word))) {
            spellings.addAll(dictionary.completions(word));
        }
        if (loose && frequency == 0) {
            spellings.addAll(dictionary.corrections(word));
        }
        return new HashSet<>(searcher.analyzer().terms(String.join(" ", spellings)));
    }

    private static float worthOfVariant(QueryWord word) {
        return word.frequency() == 0 ? INSTEAD_OF_EXACT : BESIDE_EXACT;
    }
}
