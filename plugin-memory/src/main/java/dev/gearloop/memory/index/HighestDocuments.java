package dev.gearloop.memory.index;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BitSetIterator;

/**
 * Finds the documents with the highest values of a field, and among equals the last written. Those mostly stand last, so
 * it reads from the end: read from the start, as Lucene does, every document would displace another.
 */
final class HighestDocuments {
    private static final int FIRST_WINDOW = 256;

    private record Ranked(long value, int document) {}

    private static final Comparator<Ranked> LOWEST_FIRST =
            Comparator.comparingLong(Ranked::value).thenComparingInt(Ranked::document);

    private final DocumentSet among;
    private final String field;
    private final int limit;
    private final PriorityQueue<Ranked> best = new PriorityQueue<>(LOWEST_FIRST);

    HighestDocuments(DocumentSet among, String field, int limit) {
        this.among = among;
        this.field = field;
        this.limit = limit;
    }

    /** Returns them, the highest first. */
    int[] in(List<LeafReaderContext> leaves) throws IOException {
        for (int index = leaves.size() - 1; index >= 0; index--) {
            LeafReaderContext leaf = leaves.get(index);
            PointValues points = leaf.reader().getPointValues(field);
            long highest = points == null ? Long.MIN_VALUE : LongPoint.decodeDimension(points.getMaxPackedValue(), 0);
            for (int end = leaf.reader().maxDoc(), size = FIRST_WINDOW;
                    end > 0 && (best.size() < limit || best.element().value() < highest);
                    end -= size, size *= 2) {
                collect(leaf, Math.max(0, end - size), end);
            }
        }
        return best.stream()
                .sorted(LOWEST_FIRST.reversed())
                .mapToInt(Ranked::document)
                .toArray();
    }

    private void collect(LeafReaderContext leaf, int start, int end) throws IOException {
        DocIdSetIterator documents = new BitSetIterator(among.in(leaf), /* cost= */ 0);
        SortedNumericDocValues values = DocValues.getSortedNumeric(leaf.reader(), field);
        for (int document = documents.advance(start); document < end; document = documents.nextDoc()) {
            if (values.advanceExact(document)) {
                offer(values.nextValue(), leaf.docBase + document);
            }
        }
    }

    private void offer(long value, int document) {
        Ranked lowest = best.size() < limit ? null : best.element();
        if (lowest == null || value > lowest.value() || (value == lowest.value() && document > lowest.document())) {
            best.add(new Ranked(value, document));
            if (best.size() > limit) {
                best.remove();
            }
        }
    }
}
