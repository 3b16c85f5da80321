package dev.gearloop.memory.index;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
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
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the highest scores in each of some pools, so that no amount of one kind of entry pushes out another kind. A
 * pool's filter is asked only about documents that score high enough, so the scoring query stays a plain disjunction,
 * which Lucene runs fastest.
 */
final class BestDocuments implements CollectorManager<Collector, List<ScoreDoc>>, Collector {
    private static final class Pool {
        final Weight filter;
        final PriorityQueue<ScoreDoc> best = new PriorityQueue<>(
                Comparator.<ScoreDoc>comparingDouble(hit -> hit.score).thenComparingInt(hit -> -hit.doc));
        float threshold;

        Pool(Weight filter) {
            this.filter = filter;
        }
    }

    /** A pool's filter in one segment. */
    private record Members(
            Pool pool, DocIdSetIterator maybe, @Nullable TwoPhaseIterator check) {
        boolean contain(int document) throws IOException {
            return advancesTo(maybe, document) && (check == null || check.matches());
        }
    }

    private final List<Pool> pools;
    private final int limit;

    BestDocuments(List<Weight> filters, int limit) {
        pools = filters.stream().map(Pool::new).toList();
        this.limit = limit;
    }

    @Override
    public Collector newCollector() {
        return this;
    }

    @Override
    public List<ScoreDoc> reduce(Collection<Collector> collectors) {
        return pools.stream().flatMap(pool -> pool.best.stream()).toList();
    }

    @Override
    public ScoreMode scoreMode() {
        return ScoreMode.TOP_SCORES;
    }

    @Override
    public LeafCollector getLeafCollector(LeafReaderContext leaf) throws IOException {
        List<Members> present = new ArrayList<>();
        for (Pool pool : pools) {
            ScorerSupplier supplier = pool.filter.scorerSupplier(leaf);
            if (supplier != null) {
                // Asked about few documents, a range of times looks each one up instead of listing all that it has.
                Scorer passing = supplier.get(/* leadCost= */ 0);
                TwoPhaseIterator check = passing.twoPhaseIterator();
                present.add(new Members(pool, check == null ? passing.iterator() : check.approximation(), check));
            }
        }
        if (present.isEmpty()) {
            throw new CollectionTerminatedException();
        }
        return new SegmentCollector(leaf.docBase, present.toArray(Members[]::new));
    }

    /** Moves an iterator forward, and returns whether it has the document. */
    static boolean advancesTo(DocIdSetIterator documents, int document) throws IOException {
        return (documents.docID() < document ? documents.advance(document) : documents.docID()) == document;
    }

    private final class SegmentCollector implements LeafCollector {
        private final int base;
        private final Members[] present;
        private @Nullable Scorable scores;

        SegmentCollector(int base, Members[] present) {
            this.base = base;
            this.present = present;
        }

        @Override
        public void setScorer(Scorable scorer) throws IOException {
            scores = scorer;
            raiseThreshold();
        }

        @Override
        public void collect(int document) throws IOException {
            float score = requireNonNull(scores).score();
            for (Members members : present) {
                Pool pool = members.pool();
                if (score >= pool.threshold && members.contain(document)) {
                    pool.best.add(new ScoreDoc(base + document, score));
                    if (pool.best.size() > limit) {
                        pool.threshold = Math.nextUp(pool.best.remove().score);
                        raiseThreshold();
                    }
                    return;
                }
            }
        }

        private void raiseThreshold() throws IOException {
            float lowest = Float.MAX_VALUE;
            for (Members members : present) {
                lowest = Math.min(lowest, members.pool().threshold);
            }
            requireNonNull(scores).setMinCompetitiveScore(lowest);
        }
    }
}
