package dev.gearloop.memory.index;

import java.io.IOException;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.util.FixedBitSet;

/** Keeps which documents of each segment the latest queries match, deleted ones included. Not thread-safe. */
final class SegmentMatches {
    private static final int KEPT_PER_SEGMENT = 32;

    private final Map<IndexReader.CacheKey, RecentValues<Query, FixedBitSet>> segments = new WeakHashMap<>();

    /** The caller must not change the result. */
    FixedBitSet of(Query query, IndexSearcher searcher, LeafReaderContext leaf) throws IOException {
        return segments.computeIfAbsent(
                        leaf.reader().getCoreCacheHelper().getKey(), key -> new RecentValues<>(KEPT_PER_SEGMENT))
                .get(query, () -> find(query, searcher, leaf));
    }

    private static FixedBitSet find(Query query, IndexSearcher searcher, LeafReaderContext leaf) throws IOException {
        FixedBitSet matches = new FixedBitSet(leaf.reader().maxDoc());
        Scorer scorer = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1)
                .scorer(leaf);
        if (scorer != null) {
            matches.or(scorer.iterator());
        }
        return matches;
    }
}
