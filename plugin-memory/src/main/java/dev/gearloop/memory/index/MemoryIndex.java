package dev.gearloop.memory.index;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.jspecify.annotations.Nullable;

/** The documents that are newer than the disk index. Nothing is allocated until there is one. Not thread-safe. */
final class MemoryIndex implements Closeable {
    private static final int SMALLEST_SEGMENT = 32;

    private @Nullable IndexWriter writer;
    private @Nullable DirectoryReader reader;

    private final LuceneAnalyzer analyzer;

    MemoryIndex(LuceneAnalyzer analyzer) {
        this.analyzer = analyzer;
    }

    void add(List<EntryDocument> documents) throws IOException {
        Map<String, List<LuceneAnalyzer.Word>> analysed = new HashMap<>();
        for (EntryDocument document : documents) {
            // Here documents are deleted one by one, so each has all of its spellings.
            writer().addDocument(document.toLucene(
                    text -> analysed.computeIfAbsent(text, analyzer::words), new HashSet<>()));
        }
    }

    void delete(long[] keys) throws IOException {
        if (keys.length > 0) {
            writer().deleteDocuments(NumericDocValuesField.newSlowSetQuery(Fields.KEY, keys));
        }
    }

    /** Returns a reader of the documents as they are now, and closes the one that it returned before. */
    Optional<DirectoryReader> reopen() throws IOException {
        if (writer != null) {
            DirectoryReader old = reader;
            reader = DirectoryReader.open(writer);
            org.apache.lucene.util.IOUtils.close(old);
        }
        return Optional.ofNullable(reader);
    }

    @Override
    public void close() throws IOException {
        org.apache.lucene.util.IOUtils.close(reader, writer);
    }

    private IndexWriter writer() throws IOException {
        if (writer == null) {
            LogDocMergePolicy fewSegments = new LogDocMergePolicy();
            fewSegments.setMergeFactor(2);
            fewSegments.setMinMergeDocs(SMALLEST_SEGMENT);
            fewSegments.setNoCFSRatio(0);
            // No analyzer: documents come with their terms.
            IndexWriterConfig config = new IndexWriterConfig(null)
                    .setMergePolicy(fewSegments)
                    .setUseCompoundFile(false)
                    .setMergeScheduler(new SerialMergeScheduler())
                    .setCommitOnClose(false);
            writer = new IndexWriter(new ByteBuffersDirectory(), config);
        }
        return writer;
    }
}
