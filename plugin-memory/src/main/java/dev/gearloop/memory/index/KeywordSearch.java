package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.Hit;
import dev.gearloop.memory.retrieval.Ranking;
import java.io.IOException;
import java.time.Clock;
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

/** One search for the rarest terms of a query. */
final class KeywordSearch {
    /** The least share of terms that two texts have in common if they say much the same. */
    static final double SIMILAR_OVERLAP = 0.5;

    // Ranking reorders the matches, so more are fetched than are asked for.
    private static final int SPARE_FACTS = 10;
    private static final int SPARE_EPISODES = 50;
    private static final float NEAR_BOOST = 2;

    private final LuceneSearcher searcher;
    private final EntryQuery query;
    private final Map<String, Double> weights = new LinkedHashMap<>();

    KeywordSearch(LuceneSearcher searcher, EntryQuery query) throws IOException {
        this.searcher = searcher;
        this.query = query;
        Map<String, Integer> frequencies = new TreeMap<>();
        for (String term : new HashSet<>(searcher.analyzer().terms(query.text()))) {
            if (query.usesTerm().test(term)) {
                frequencies.put(term, searcher.frequency(term));
            }
        }
        frequencies.entrySet().stream()
                .filter(term -> term.getValue() > 0)
                .sorted(Map.Entry.comparingByValue())
                .limit(query.maxTerms())
                .forEach(term -> weights.put(term.getKey(), Math.log(1 + searcher.size() / (double) term.getValue())));
    }

    List<StoredEntry> closest(EntryFilter filter) throws IOException {
        return searcher.best(anyTerm(Fields.TEXT, 1).build(), filter, List.of(), query.limit()).stream()
                .sorted(Comparator.comparingDouble(Hit::score).reversed())
                .map(Hit::stored)
                .filter(stored ->
                        searcher.analyzer().overlap(query.text(), stored.entry().text()) >= SIMILAR_OVERLAP)
                .toList();
    }

    List<Hit> best(EntryFilter filter, Clock clock) throws IOException {
        Ranking ranking = new Ranking(query.text(), weights, clock);
        Set<String> seen = new HashSet<>();
        // Searched apart, so that no amount of chatter can push a fact out of the candidates.
        return Stream.concat(facts(filter).stream(), episodes(filter).stream())
                .map(hit -> new Hit(hit.stored(), ranking.score(hit), hit.terms()))
                .sorted(Comparator.comparingDouble(Hit::score)
                        .thenComparing(hit -> hit.stored().entry().at())
                        .reversed())
                .filter(hit -> seen.add(hit.stored().id()))
                .limit(query.limit())
                .toList();
    }

    private List<Hit> facts(EntryFilter filter) throws IOException {
        Query scoring = anyTerm(Fields.TEXT, 1 + NEAR_BOOST).build();
        return searcher.best(
                scoring, filter.and(EntryFilter.Flag.CURATED), weights.keySet(), query.limit() + SPARE_FACTS);
    }

    private List<Hit> episodes(EntryFilter filter) throws IOException {
        BooleanQuery.Builder scoring = anyTerm(Fields.NEAR, NEAR_BOOST);
        anyTerm(Fields.TEXT, 1).build().forEach(scoring::add);
        EntryFilter layers = EntryFilter.layer(Layer.EPISODIC).or(EntryFilter.layer(Layer.WORKING));
        return searcher.best(scoring.build(), filter.and(layers), weights.keySet(), query.limit() + SPARE_EPISODES);
    }

    private BooleanQuery.Builder anyTerm(String field, float boost) {
        BooleanQuery.Builder anyTerm = new BooleanQuery.Builder();
        weights.keySet()
                .forEach(term -> anyTerm.add(
                        new BoostQuery(new TermQuery(new Term(field, term)), boost), BooleanClause.Occur.SHOULD));
        return anyTerm;
    }
}
