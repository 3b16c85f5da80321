package dev.gearloop.memory.index;

import static java.util.Objects.requireNonNull;

import dev.gearloop.support.FileStamp;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Joins the index's documents to the present model's vectors. Not thread-safe. */
final class DocumentVectors implements Closeable {
    private final Function<String, VectorFolder> folders;
    private final Supplier<Optional<String>> presentModel;
    private final Map<IndexReader.CacheKey, Map<String, SegmentRows>> segments = new WeakHashMap<>();
    private String model = "";
    private FileStamp stamp = FileStamp.MISSING;
    private @Nullable VectorReader reader;

    DocumentVectors(Function<String, VectorFolder> folders, Supplier<Optional<String>> presentModel) {
        this.folders = folders;
        this.presentModel = presentModel;
    }

    /** Returns the present model's vectors as they are on disk now, if there are any. */
    Optional<VectorReader> refresh() throws IOException {
        Optional<String> present = presentModel.get();
        return present.isEmpty() ? Optional.empty() : refresh(present.get());
    }

    /** Vectors of another size are from another model that had the name. They are given up, so that a tick makes new ones. */
    Optional<VectorReader> refresh(String wanted, int dimensions) throws IOException {
        Optional<VectorReader> found = refresh(wanted);
        if (found.isPresent() && found.get().header().dimensions() != dimensions) {
            close();
            folders.apply(wanted).abandon();
            return Optional.empty();
        }
        return found;
    }

    Optional<VectorReader> refresh(String wanted) throws IOException {
        VectorFolder folder = folders.apply(wanted);
        FileStamp now = folder.headerStamp();
        if (reader == null || !wanted.equals(model) || !now.equals(stamp) || !reader.catchUp()) {
            close();
            model = wanted;
            stamp = now;
            reader = folder.header()
                    .map(header -> new VectorReader(folder, header))
                    .orElse(null);
            if (reader != null && !reader.catchUp()) {
                close();
            }
        }
        return Optional.ofNullable(reader);
    }

    /** Joins a segment's documents to the rows of the keys that they have in a field. Call {@link #refresh} first. */
    SegmentRows rows(LeafReader segment, String field) throws IOException {
        SegmentRows known = segments.computeIfAbsent(
                        segment.getCoreCacheHelper().getKey(), key -> new HashMap<>())
                .computeIfAbsent(field, name -> new SegmentRows(field, segment.maxDoc()));
        known.catchUp(segment, requireNonNull(reader).rows());
        return known;
    }

    /** Returns those of some documents that have no vector, in order. */
    int[] unembedded(List<LeafReaderContext> leaves, DocumentSet among) throws IOException {
        boolean any = refresh().isPresent();
        IntStream.Builder found = IntStream.builder();
        for (LeafReaderContext leaf : leaves) {
            FixedBitSet wanted = among.in(leaf);
            SegmentRows rows =
                    any ? rows(leaf.reader(), Fields.VECTOR) : new SegmentRows(Fields.VECTOR, wanted.length());
            for (int document = 0; document < wanted.length(); document++) {
                if (rows.rowOf(document) == RowsByKey.MISSING && wanted.get(document)) {
                    found.add(leaf.docBase + document);
                }
            }
        }
        return found.build().toArray();
    }

    /** Returns the cosine of the vectors with two keys, if both are there. */
    OptionalDouble closeness(long one, long other) throws IOException {
        Optional<VectorReader> present = refresh();
        if (present.isEmpty()) {
            return OptionalDouble.empty();
        }
        Optional<Vector> first = present.get().vectorOf(one);
        Optional<Vector> second = present.get().vectorOf(other);
        return first.isEmpty() || second.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(first.get().cosine(second.get()));
    }

    @Override
    public void close() throws IOException {
        VectorReader old = reader;
        reader = null;
        segments.clear();
        if (old != null) {
            old.close();
        }
    }
}
