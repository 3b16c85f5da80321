package dev.gearloop.memory.index;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.CollectorManager;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the highest scores among the documents that pass a filter. The filter is asked only about those that score high
 * enough, so the scoring query stays a plain disjunction, which Lucene runs fastest.
 */
final class BestDocuments implements CollectorManager<Collector, ScoreDoc[]>, Collector {
    private final Weight filter;
    private final int limit;
    private final PriorityQueue<ScoreDoc> best = new PriorityQueue<>(
            Comparator.<ScoreDoc>comparingDouble(hit -> hit.score).thenComparingInt(hit -> -hit.doc));
    private float threshold;

    BestDocuments(Weight filter, int limit) {
        this.filter = filter;
        this.limit = limit;
    }

    @Override
    public Collector newCollector() {
        return this;
    }

    /** Returns the hits in the order of their documents. */
    @Override
    public ScoreDoc[] reduce(Collection<Collector> collectors) {
        return best.stream().sorted(Comparator.comparingInt(hit -> hit.doc)).toArray(ScoreDoc[]::new);
    }

    @Override
    public ScoreMode scoreMode() {
        return ScoreMode.TOP_SCORES;
    }

    @Override
    public LeafCollector getLeafCollector(LeafReaderContext leaf) throws IOException {
        Scorer passing = filter.scorer(leaf);
        if (passing == null) {
            throw new CollectionTerminatedException();
        }
        TwoPhaseIterator check = passing.twoPhaseIterator();
        DocIdSetIterator maybe = check == null ? passing.iterator() : check.approximation();
        return new LeafCollector() {
            private @Nullable Scorable scores;

            @Override
            public void setScorer(Scorable scorer) throws IOException {
                scores = scorer;
                scorer.setMinCompetitiveScore(threshold);
            }

            @Override
            public void collect(int document) throws IOException {
                float score = requireNonNull(scores).score();
                if (score >= threshold && advancesTo(maybe, document) && (check == null || check.matches())) {
                    best.add(new ScoreDoc(leaf.docBase + document, score));
                    if (best.size() > limit) {
                        threshold = Math.nextUp(best.remove().score);
                        scores.setMinCompetitiveScore(threshold);
                    }
                }
            }
        };
    }

    /** Moves an iterator forward, and returns whether it has the document. */
    static boolean advancesTo(DocIdSetIterator documents, int document) throws IOException {
        return (documents.docID() < document ? documents.advance(document) : documents.docID()) == document;
    }
}
