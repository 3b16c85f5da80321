package dev.gearloop.memory.index;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.search.DocIdSetIterator;

/** One commit of the disk index, open for reading. It never changes. */
final class DiskCommit implements Closeable {
    private final Optional<DirectoryReader> reader;

    private DiskCommit(Optional<DirectoryReader> reader) {
        this.reader = reader;
    }

    static DiskCommit of(DirectoryReader reader) {
        return new DiskCommit(Optional.of(reader));
    }

    static DiskCommit empty() {
        return new DiskCommit(Optional.empty());
    }

    Optional<DirectoryReader> reader() {
        return reader;
    }

    /** Returns the files that the commit covers, as they were then. */
    Map<String, IndexedFile> files() throws IOException {
        return IndexedFile.decode(
                reader.isPresent() ? reader.get().getIndexCommit().getUserData() : Map.of());
    }

    int size() {
        return reader.map(DirectoryReader::maxDoc).orElse(0);
    }

    /** Throws if any byte differs from its checksum. */
    void verify() throws IOException {
        for (LeafReaderContext leaf : leaves()) {
            leaf.reader().checkIntegrity();
        }
    }

    /** Returns the keys of a file's documents. */
    Set<Long> keysOf(String path) throws IOException {
        Set<Long> keys = new HashSet<>();
        for (LeafReaderContext leaf : leaves()) {
            PostingsEnum documents = leaf.reader().postings(Fields.file(path));
            NumericDocValues values = DocValues.getNumeric(leaf.reader(), Fields.KEY);
            org.apache.lucene.util.Bits live = leaf.reader().getLiveDocs();
            while (documents != null && documents.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                if ((live == null || live.get(documents.docID())) && values.advanceExact(documents.docID())) {
                    keys.add(values.longValue());
                }
            }
        }
        return keys;
    }

    @Override
    public void close() throws IOException {
        if (reader.isPresent()) {
            reader.get().close();
        }
    }

    private List<LeafReaderContext> leaves() {
        return reader.map(DirectoryReader::leaves).orElse(List.of());
    }
}
