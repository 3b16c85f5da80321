package dev.gearloop.memory.index;

import static dev.gearloop.memory.retrieval.MeaningMatch.LEAST_BACKGROUND;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.retrieval.Embedding;
import dev.gearloop.memory.retrieval.MeaningMatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.LongHeap;

/** One search by a query's vector. It picks documents by their signs, and then measures the cosines of those few. */
final class MeaningSearch {
    private static final int NEAREST_BY_SIGNS = 120;
    // A reply is about what it answers, but less surely so than about its own words.
    private static final double REPLY_HANDICAP = 0.03;
    private static final double REPLY_SHARE = 0.9;
    private static final int BACKGROUND_RANK = 100;

    private record Scored(int document, double cosine) {}

    private final LuceneSearcher searcher;
    private final DocumentVectors vectors;
    private final VectorReader reader;
    private final Vector query;
    private final short[] distances;
    private final Map<Integer, OptionalDouble> cosines = new HashMap<>();
    private double background = LEAST_BACKGROUND;

    private MeaningSearch(LuceneSearcher searcher, VectorReader reader, Vector query) throws IOException {
        this.searcher = searcher;
        this.reader = reader;
        this.query = query;
        vectors = searcher.vectors();
        distances = reader.distancesTo(query);
    }

    /** Returns nothing if there are no vectors to compare it with. */
    static Optional<MeaningSearch> of(LuceneSearcher searcher, Embedding embedding) throws IOException {
        float[] output = embedding.vector();
        Optional<VectorReader> reader = searcher.vectors()
                .refresh(embedding.model())
                .filter(found -> found.header().dimensions() == output.length);
        return reader.isEmpty()
                ? Optional.empty()
                : Optional.of(new MeaningSearch(
                        searcher,
                        reader.get(),
                        Vector.of(output, reader.get().header().centre())));
    }

    /** Searches by an entry's own vector, if it has one. */
    static Optional<MeaningSearch> around(LuceneSearcher searcher, Entry entry) throws IOException {
        Optional<VectorReader> reader = searcher.vectors().refresh();
        Optional<Vector> vector =
                reader.isEmpty() ? Optional.empty() : reader.get().vectorOf(entry);
        return vector.isEmpty()
                ? Optional.empty()
                : Optional.of(new MeaningSearch(searcher, reader.orElseThrow(), vector.get()));
    }

    /** Returns the nearest documents of each of some pools. */
    List<Integer> nearest(List<Weight> pools, int limit) throws IOException {
        List<Integer> nearest = new ArrayList<>();
        for (Weight pool : pools) {
            List<Scored> scored = new ArrayList<>();
            for (int document : bySigns(pool, NEAREST_BY_SIGNS + limit)) {
                double own = cosine(document, Fields.VECTOR).orElse(0);
                scored.add(new Scored(
                        document,
                        Math.max(
                                own,
                                REPLY_SHARE
                                        * cosine(document, Fields.PREVIOUS_VECTOR)
                                                .orElse(0))));
            }
            scored.stream()
                    .sorted(Comparator.comparingDouble(Scored::cosine).reversed())
                    .limit(limit)
                    .forEach(near -> nearest.add(near.document()));
        }
        double[] seen = cosines.values().stream()
                .flatMapToDouble(OptionalDouble::stream)
                .sorted()
                .toArray();
        background = seen.length < BACKGROUND_RANK
                ? LEAST_BACKGROUND
                : Math.max(LEAST_BACKGROUND, seen[seen.length - BACKGROUND_RANK]);
        return nearest;
    }

    /** Call {@link #nearest} first, which finds the background. */
    Optional<MeaningMatch> match(int document) throws IOException {
        OptionalDouble own = cosine(document, Fields.VECTOR);
        return own.isEmpty()
                ? Optional.empty()
                : Optional.of(new MeaningMatch(
                        own.getAsDouble(),
                        cosine(document, Fields.PREVIOUS_VECTOR).orElse(0),
                        cosine(document, Fields.NEXT_VECTOR).orElse(0),
                        background));
    }

    private int[] bySigns(Weight pool, int limit) throws IOException {
        // Each value is a negated distance above a document, so the heap's top is the farthest.
        LongHeap best = new LongHeap(limit);
        for (LeafReaderContext leaf : searcher.leaves()) {
            Scorer passing = pool.scorer(leaf);
            if (passing != null) {
                collect(leaf, passing.iterator(), best, limit);
            }
        }
        return IntStream.rangeClosed(1, best.size())
                .map(index -> (int) best.get(index))
                .toArray();
    }

    /** Asks the filter only about documents that are near enough, and lets it skip those that it rejects. */
    private void collect(LeafReaderContext leaf, DocIdSetIterator passing, LongHeap best, int limit)
            throws IOException {
        int[] own = vectors.rows(leaf.reader(), Fields.VECTOR);
        int[] previous = vectors.rows(leaf.reader(), Fields.PREVIOUS_VECTOR);
        short[] distances = this.distances;
        int handicap = (int) (REPLY_HANDICAP * reader.header().dimensions());
        Bits live = leaf.reader().getLiveDocs();
        int farthest = farthest(best, limit);
        for (int document = 0; document < own.length; document++) {
            int distance = own[document] < 0 ? Integer.MAX_VALUE : distances[own[document]];
            if (previous[document] >= 0 && distances[previous[document]] + handicap < distance) {
                distance = distances[previous[document]] + handicap;
            }
            if (distance < farthest) {
                if (!BestDocuments.advancesTo(passing, document)) {
                    document = passing.docID() - 1;
                } else if (live == null || live.get(document)) {
                    best.insertWithOverflow((long) -distance << Integer.SIZE | (leaf.docBase + document));
                    farthest = farthest(best, limit);
                }
            }
        }
    }

    private static int farthest(LongHeap best, int limit) {
        return best.size() < limit ? Integer.MAX_VALUE : (int) -(best.top() >> Integer.SIZE);
    }

    private OptionalDouble cosine(int document, String field) throws IOException {
        LeafReaderContext leaf = searcher.leaves().get(ReaderUtil.subIndex(document, searcher.leaves()));
        int row = vectors.rows(leaf.reader(), field)[document - leaf.docBase];
        OptionalDouble cosine = cosines.get(row);
        if (cosine == null) {
            cosine = reader.vector(row).stream().mapToDouble(query::cosine).findFirst();
            cosines.put(row, cosine);
        }
        return cosine;
    }
}
