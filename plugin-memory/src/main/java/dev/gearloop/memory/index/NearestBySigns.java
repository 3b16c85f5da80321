package dev.gearloop.memory.index;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.LongHeap;

/**
 * Picks the documents whose signs are nearest to a query's. One pass lists the nearest of all, and most pools
 * fill up from those. Only a pool that does not is searched in full.
 */
final class NearestBySigns {
    // A reply is about what it answers, but less surely so than about its own words. This is counted in signs.
    private static final int REPLY_HANDICAP = 4;
    private static final int SHORTLIST = 1_500;

    private static final int NO_VECTOR = Integer.MAX_VALUE;

    /** A segment's rows of vectors, and its documents that are on the shortlist. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Segment(LeafReaderContext leaf, SegmentRows own, SegmentRows previous, int[] shortlist) {}

    /** A document, with the rows of its own vector and of the one that it answers. A row that is far is missing. */
    record Picked(int document, int own, int previous) {}

    private final List<LeafReaderContext> leaves;
    private final RowCounters distances;
    private final int cutoff;
    private final List<Segment> segments = new ArrayList<>();

    NearestBySigns(List<LeafReaderContext> leaves, DocumentVectors vectors, VectorReader reader, Vector query)
            throws IOException {
        SignScanner.Scan scan = reader.scan(query, SHORTLIST);
        this.leaves = leaves;
        distances = scan.distances();
        cutoff = scan.cutoff();
        int[] answeredRows = IntStream.of(scan.nearRows())
                .filter(row -> distance(row) + REPLY_HANDICAP < cutoff)
                .toArray();
        for (LeafReaderContext leaf : leaves) {
            segments.add(withShortlist(leaf, vectors, scan.nearRows(), answeredRows));
        }
    }

    /** Returns them in no order. */
    List<Picked> in(DocumentSet pool, int limit) {
        Best best = new Best(limit);
        for (Segment segment : segments) {
            collectShortlisted(segment, pool.in(segment.leaf()), best);
        }
        if (!best.isFull()) {
            best = new Best(limit);
            for (Segment segment : segments) {
                collectAll(segment, pool.in(segment.leaf()), best);
            }
        }
        List<Picked> picked = new ArrayList<>();
        for (int document : best.documents()) {
            picked.add(withRows(document));
        }
        return picked;
    }

    private Picked withRows(int document) {
        Segment segment = segments.get(ReaderUtil.subIndex(document, leaves));
        int within = document - segment.leaf().docBase;
        int nearer = distance(segment, within);
        return new Picked(
                document,
                unlessFar(segment.own().rowOf(within), nearer),
                unlessFar(segment.previous().rowOf(within), nearer));
    }

    private int unlessFar(int row, int nearer) {
        return distance(row) < Math.max(cutoff, nearer + 1) ? row : RowsByKey.MISSING;
    }

    /** Lists the documents that are near by their own vector or by the one that they answer, each once. */
    private Segment withShortlist(LeafReaderContext leaf, DocumentVectors vectors, int[] nearRows, int[] answeredRows)
            throws IOException {
        SegmentRows own = vectors.rows(leaf.reader(), Fields.VECTOR);
        SegmentRows previous = vectors.rows(leaf.reader(), Fields.PREVIOUS_VECTOR);
        IntStream replies =
                IntStream.of(previous.documentsOf(answeredRows)).filter(reply -> distance(own.rowOf(reply)) >= cutoff);
        return new Segment(
                leaf,
                own,
                previous,
                IntStream.concat(IntStream.of(own.documentsOf(nearRows)), replies)
                        .toArray());
    }

    private void collectShortlisted(Segment segment, FixedBitSet pool, Best best) {
        for (int document : segment.shortlist()) {
            if (pool.get(document)) {
                best.offer(segment.leaf().docBase + document, distance(segment, document));
            }
        }
    }

    private void collectAll(Segment segment, FixedBitSet pool, Best best) {
        BitSetIterator documents = new BitSetIterator(pool, /* cost= */ 0);
        while (documents.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            best.offer(segment.leaf().docBase + documents.docID(), distance(segment, documents.docID()));
        }
    }

    private int distance(Segment segment, int document) {
        int answered = segment.previous().rowOf(document);
        return Math.min(
                distance(segment.own().rowOf(document)),
                answered < 0 ? NO_VECTOR : distance(answered) + REPLY_HANDICAP);
    }

    private int distance(int row) {
        return row < 0 ? NO_VECTOR : distances.get(row);
    }

    /** The nearest documents so far. */
    private static final class Best {
        // A value has the negated distance in its high half, so the heap's top is the farthest.
        private final LongHeap heap;
        private final int limit;
        private int farthest = NO_VECTOR;

        Best(int limit) {
            this.limit = limit;
            heap = new LongHeap(limit);
        }

        void offer(int document, int distance) {
            if (distance < farthest) {
                heap.insertWithOverflow((long) -distance << Integer.SIZE | document);
                farthest = isFull() ? (int) -(heap.top() >> Integer.SIZE) : NO_VECTOR;
            }
        }

        boolean isFull() {
            return heap.size() == limit;
        }

        int[] documents() {
            return IntStream.rangeClosed(1, heap.size())
                    .map(index -> (int) heap.get(index))
                    .toArray();
        }
    }
}
