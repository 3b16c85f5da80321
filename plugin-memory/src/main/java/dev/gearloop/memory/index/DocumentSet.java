package dev.gearloop.memory.index;

import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.util.FixedBitSet;

/** Some of one searcher's live documents, as a bit for each. It never changes, so threads may share it. */
final class DocumentSet {
    private final List<FixedBitSet> segments;

    DocumentSet(List<FixedBitSet> segments) {
        this.segments = segments;
    }

    /** The caller must not change the result. */
    FixedBitSet in(LeafReaderContext leaf) {
        return segments.get(leaf.ord);
    }

    boolean isEmpty() {
        return segments.stream().allMatch(FixedBitSet::scanIsEmpty);
    }

    int size() {
        return segments.stream().mapToInt(FixedBitSet::cardinality).sum();
    }
}
