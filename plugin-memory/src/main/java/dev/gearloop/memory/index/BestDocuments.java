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
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the highest scores in each of some pools, so that no amount of one kind of entry pushes out another kind. A
 * pool is asked only about documents that score high enough, so the scoring query stays a plain disjunction,
 * which Lucene runs fastest.
 */
final class BestDocuments implements CollectorManager<Collector, List<ScoreDoc>>, Collector {
    private static final class Pool {
        final DocumentSet documents;
        final PriorityQueue<ScoreDoc> best = new PriorityQueue<>(
                Comparator.<ScoreDoc>comparingDouble(hit -> hit.score).thenComparingInt(hit -> -hit.doc));
        float threshold;

        Pool(DocumentSet documents) {
            this.documents = documents;
        }
    }

    /** A pool's documents in one segment. */
    private record Members(Pool pool, FixedBitSet documents) {}

    private final List<Pool> pools;
    private final int limit;

    BestDocuments(List<DocumentSet> pools, int limit) {
        this.pools = pools.stream().map(Pool::new).toList();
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
            FixedBitSet documents = pool.documents.in(leaf);
            if (!documents.scanIsEmpty()) {
                present.add(new Members(pool, documents));
            }
        }
        if (present.isEmpty()) {
            throw new CollectionTerminatedException();
        }
        return new SegmentCollector(leaf.docBase, present.toArray(Members[]::new));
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
                if (score >= pool.threshold && members.documents().get(document)) {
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
