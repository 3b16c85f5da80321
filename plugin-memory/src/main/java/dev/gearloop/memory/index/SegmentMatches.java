package dev.gearloop.memory.index;

import java.io.IOException;
import java.util.LinkedHashMap;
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

    private final Map<IndexReader.CacheKey, Map<Query, FixedBitSet>> segments = new WeakHashMap<>();

    /** The caller must not change the result. */
    FixedBitSet of(Query query, IndexSearcher searcher, LeafReaderContext leaf) throws IOException {
        Map<Query, FixedBitSet> kept =
                segments.computeIfAbsent(leaf.reader().getCoreCacheHelper().getKey(), key -> new LinkedHashMap<>());
        // Taken out and put back, so that the first is the one unused for longest.
        FixedBitSet matches = kept.remove(query);
        if (matches == null) {
            matches = new FixedBitSet(leaf.reader().maxDoc());
            Scorer scorer = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1)
                    .scorer(leaf);
            if (scorer != null) {
                matches.or(scorer.iterator());
            }
        }
        kept.put(query, matches);
        if (kept.size() > KEPT_PER_SEGMENT) {
            kept.remove(kept.keySet().iterator().next());
        }
        return matches;
    }
}
