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
    // A reply is about what it answers, but less surely so than about its own words.
    private static final double REPLY_HANDICAP = 0.03;
    private static final int SHORTLIST = 1_500;

    private static final int NO_VECTOR = Integer.MAX_VALUE;

    /** A segment's rows of vectors, and its documents that are on the shortlist. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Segment(LeafReaderContext leaf, int[] own, int[] previous, int[] shortlist) {}

    /** A document, with the rows of its own vector and of the one that it answers. A row that is far is missing. */
    record Picked(int document, int own, int previous) {}

    private final List<LeafReaderContext> leaves;
    private final short[] distances;
    private final int handicap;
    private final int cutoff;
    private final List<Segment> segments = new ArrayList<>();

    NearestBySigns(List<LeafReaderContext> leaves, DocumentVectors vectors, VectorReader reader, Vector query)
            throws IOException {
        SignScanner.Scan scan = reader.scan(query, SHORTLIST);
        this.leaves = leaves;
        distances = scan.distances();
        cutoff = scan.cutoff();
        handicap = (int) (REPLY_HANDICAP * Math.min(reader.header().dimensions(), SignScanner.MAX_SIGNS));
        long[] nearRows = asBits(scan.nearRows(), reader.rows().size());
        for (LeafReaderContext leaf : leaves) {
            int[] own = vectors.rows(leaf.reader(), Fields.VECTOR);
            int[] previous = vectors.rows(leaf.reader(), Fields.PREVIOUS_VECTOR);
            segments.add(new Segment(
                    leaf,
                    own,
                    previous,
                    Ranges.select(own.length, (start, end) -> documentsOf(nearRows, own, previous, start, end))));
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
                document, unlessFar(segment.own()[within], nearer), unlessFar(segment.previous()[within], nearer));
    }

    private int unlessFar(int row, int nearer) {
        return row < 0 || distances[row] < cutoff || distances[row] <= nearer ? row : RowsByKey.MISSING;
    }

    /** Returns a bit for each row, after one for a missing row. Unlike the distances, these fit the processor's cache. */
    private static long[] asBits(int[] nearRows, int rows) {
        long[] bits = new long[rows / Long.SIZE + 1];
        for (int row : nearRows) {
            bits[(row + 1) >> 6] |= 1L << (row + 1);
        }
        return bits;
    }

    private static int[] documentsOf(long[] nearRows, int[] own, int[] previous, int start, int end) {
        IntStream.Builder near = IntStream.builder();
        for (int document = next(nearRows, own, previous, start, end);
                document < end;
                document = next(nearRows, own, previous, document + 1, end)) {
            near.add(document);
        }
        return near.build().toArray();
    }

    // A loop without a call in it runs several times faster under the quick compiler.
    private static int next(long[] nearRows, int[] own, int[] previous, int from, int end) {
        for (int document = from; document < end; document++) {
            int row = own[document] + 1;
            int answered = previous[document] + 1;
            if (((nearRows[row >> 6] >>> row | nearRows[answered >> 6] >>> answered) & 1) != 0) {
                return document;
            }
        }
        return end;
    }

    private void collectShortlisted(Segment segment, FixedBitSet pool, Best best) {
        for (int document : segment.shortlist()) {
            if (pool.get(document)) {
                int distance = distance(segment, document);
                if (distance < cutoff) {
                    best.offer(segment.leaf().docBase + document, distance);
                }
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
        int row = segment.own()[document];
        int answered = segment.previous()[document];
        return Math.min(
                row < 0 ? NO_VECTOR : distances[row], answered < 0 ? NO_VECTOR : distances[answered] + handicap);
    }

    /** The nearest documents so far. */
    private static final class Best {
        // Each value is a negated distance above a document, so the heap's top is the farthest.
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
