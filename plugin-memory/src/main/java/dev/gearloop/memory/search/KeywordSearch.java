package dev.gearloop.memory.search;

import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.LuceneSearcher;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/** A search for the terms of one text. */
public final class KeywordSearch {
    private static final int MAX_TERMS = 32;
    private static final int SPARE_CANDIDATES = 50;
    private static final float NEAR_BOOST = 2;
    private static final int SIMILAR_TERMS = 6;
    public static final double SIMILAR_OVERLAP = 0.5;

    /** A ranked entry, with the searched terms that its own text has. */
    public record Hit(StoredEntry stored, double score, Set<String> terms) {}

    private final LuceneSearcher view;
    private final String text;
    private final Map<String, Double> weights = new LinkedHashMap<>();

    public KeywordSearch(LuceneSearcher view, String text) throws IOException {
        this(view, text, view.words().of(text), MAX_TERMS);
    }

    /** Searches for the rarest of some terms. */
    public KeywordSearch(LuceneSearcher view, String text, Collection<String> terms, int maxTerms) throws IOException {
        this.view = view;
        this.text = text;
        Map<String, Integer> frequencies = new TreeMap<>();
        for (String term : new HashSet<>(terms)) {
            frequencies.put(term, view.frequency(term));
        }
        frequencies.entrySet().stream()
                .filter(term -> term.getValue() > 0)
                .sorted(Map.Entry.comparingByValue())
                .limit(maxTerms)
                .forEach(term -> weights.put(term.getKey(), Math.log(1 + view.size() / (double) term.getValue())));
    }

    /** Returns the facts and procedures that say much the same as a text, the closest first. */
    public static List<StoredEntry> similar(LuceneSearcher view, String text, Query filter, int limit)
            throws IOException {
        return new KeywordSearch(view, text, view.words().of(text), SIMILAR_TERMS).closest(filter, limit);
    }

    /** Returns the entries that share most of their terms with the text, or it with them, the closest first. */
    public List<StoredEntry> closest(Query filter, int limit) throws IOException {
        return view.best(anyTerm(Fields.TEXT, 1).build(), filter, List.of(), limit).stream()
                .sorted(Comparator.comparingDouble(LuceneSearcher.Match::score).reversed())
                .map(LuceneSearcher.Match::stored)
                .filter(stored -> view.words().overlap(text, stored.entry().text()) >= SIMILAR_OVERLAP)
                .toList();
    }

    /** Returns the best entries among those that a filter lets through. */
    public List<Hit> best(Query filter, int limit, Clock clock) throws IOException {
        // Apart, so that no amount of chatter can push a fact out of the candidates.
        Query curated = Fields.Mark.CURATED.query();
        List<LuceneSearcher.Match> matches = new ArrayList<>(
                candidates(anyTerm(Fields.TEXT, 1 + NEAR_BOOST).build(), Fields.all(filter, curated), limit + 10));
        BooleanQuery.Builder withNeighbours = anyTerm(Fields.NEAR, NEAR_BOOST);
        anyTerm(Fields.TEXT, 1).build().forEach(withNeighbours::add);
        Query others =
                Fields.any(Stream.of(Layer.EPISODIC, Layer.WORKING).map(layer -> Fields.Tag.LAYER.is(layer.name())));
        matches.addAll(candidates(withNeighbours.build(), Fields.all(filter, others), limit + SPARE_CANDIDATES));
        Ranking ranking = new Ranking(text, weights, clock);
        Set<String> seen = new HashSet<>();
        return matches.stream()
                .map(match -> new Hit(match.stored(), ranking.score(match), match.terms()))
                .sorted(Comparator.comparingDouble(Hit::score)
                        .thenComparing(hit -> hit.stored().entry().at())
                        .reversed())
                .filter(hit -> seen.add(hit.stored().id()))
                .limit(limit)
                .toList();
    }

    private List<LuceneSearcher.Match> candidates(Query scoring, Query filter, int limit) throws IOException {
        return view.best(scoring, filter, weights.keySet(), limit);
    }

    private BooleanQuery.Builder anyTerm(String field, float boost) {
        BooleanQuery.Builder query = new BooleanQuery.Builder();
        weights.keySet()
                .forEach(term -> query.add(
                        new BoostQuery(new TermQuery(new Term(field, term)), boost), BooleanClause.Occur.SHOULD));
        return query;
    }
}
