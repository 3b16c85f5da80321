package dev.gearloop.memory.index;

import static dev.gearloop.memory.retrieval.MeaningMatch.LEAST_BACKGROUND;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.retrieval.Embedding;
import dev.gearloop.memory.retrieval.MeaningMatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.PriorityQueue;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;

/** One search by a query's vector. It picks documents by their signs, and then measures the cosines of those few. */
final class MeaningSearch {
    private static final int NEAREST_BY_SIGNS = 120;
    // A reply is about what it answers, but less surely so than about its own words.
    private static final double REPLY_SHARE = 0.9;
    private static final int BACKGROUND_RANK = 100;

    private record Scored(int document, double cosine) {}

    private static final Comparator<Scored> FARTHEST_FIRST = Comparator.comparingDouble(Scored::cosine);

    private final List<LeafReaderContext> leaves;
    private final DocumentVectors vectors;
    private final VectorReader reader;
    private final Vector query;
    private final NearestBySigns bySigns;
    private final Map<Integer, OptionalDouble> cosines = new HashMap<>();
    private double background = LEAST_BACKGROUND;

    private MeaningSearch(LuceneSearcher searcher, VectorReader reader, Vector query) throws IOException {
        leaves = searcher.leaves();
        this.reader = reader;
        this.query = query;
        vectors = searcher.vectors();
        bySigns = new NearestBySigns(leaves, vectors, reader, query);
    }

    /** Returns nothing if there are no vectors to compare it with. */
    static Optional<MeaningSearch> of(LuceneSearcher searcher, Embedding embedding) throws IOException {
        float[] output = embedding.vector();
        Optional<VectorReader> reader = searcher.vectors().refresh(embedding.model(), output.length);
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

    /** Returns the nearest documents of each of some pools, in no order. */
    List<Integer> nearest(List<DocumentSet> pools, int limit) throws IOException {
        List<Integer> nearest = new ArrayList<>();
        for (DocumentSet pool : pools) {
            PriorityQueue<Scored> best = new PriorityQueue<>(FARTHEST_FIRST);
            for (NearestBySigns.Picked picked : bySigns.in(pool, NEAREST_BY_SIGNS + limit)) {
                double cosine = Math.max(
                        cosine(picked.own()).orElse(0),
                        REPLY_SHARE * cosine(picked.previous()).orElse(0));
                if (best.size() < limit || cosine > best.element().cosine()) {
                    best.add(new Scored(picked.document(), cosine));
                }
                if (best.size() > limit) {
                    best.remove();
                }
            }
            best.forEach(near -> nearest.add(near.document()));
        }
        background = findBackground();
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

    private double findBackground() {
        double[] seen = new double[cosines.size()];
        int count = 0;
        for (OptionalDouble cosine : cosines.values()) {
            if (cosine.orElse(0) > LEAST_BACKGROUND) {
                seen[count++] = cosine.orElseThrow();
            }
        }
        Arrays.sort(seen, 0, count);
        return count < BACKGROUND_RANK ? LEAST_BACKGROUND : seen[count - BACKGROUND_RANK];
    }

    private OptionalDouble cosine(int document, String field) throws IOException {
        LeafReaderContext leaf = leaves.get(ReaderUtil.subIndex(document, leaves));
        return cosine(vectors.rows(leaf.reader(), field).rowOf(document - leaf.docBase));
    }

    private OptionalDouble cosine(int row) throws IOException {
        OptionalDouble cosine = cosines.get(row);
        if (cosine == null) {
            Optional<Vector> vector = reader.vector(row);
            cosine = vector.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(query.cosine(vector.get()));
            cosines.put(row, cosine);
        }
        return cosine;
    }
}
