package dev.gearloop.memory.index;

import static java.util.Objects.requireNonNull;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.store.file.StoreFiles;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.jspecify.annotations.Nullable;

/** One commit of the disk index, with what the files have gained and lost since, held in memory. Not thread-safe. */
final class Snapshot implements Closeable {
    private static final int MAX_UNINDEXED = 32;

    private final List<PendingEntry> unindexed = new ArrayList<>();
    private final Optional<DirectoryReader> disk;
    private final LuceneAnalyzer words;
    private final Map<String, IndexedFile> files;
    private final Map<String, Set<Long>> added = new HashMap<>();
    private final Map<String, Set<Long>> masked = new HashMap<>();
    // The episodic file that was read last, which is nearly always the one that grows next.
    private IndexedFile.@Nullable Reading growing;
    private @Nullable IndexWriter overlay;
    private @Nullable DirectoryReader overlayReader;
    private @Nullable LuceneSearcher view;
    private LuceneSearcher.@Nullable Hidden hidden;

    Snapshot(Optional<DirectoryReader> disk, LuceneAnalyzer words) throws IOException {
        this.disk = disk;
        this.words = words;
        files = IndexedFile.decode(
                disk.isPresent() ? disk.get().getIndexCommit().getUserData() : Map.of());
    }

    Map<String, IndexedFile> files() {
        return files;
    }

    boolean isAheadOfDisk() {
        return !added.isEmpty() || !unindexed.isEmpty();
    }

    int sizeInMemory() {
        return added.values().stream().mapToInt(Set::size).sum()
                + masked.values().stream().mapToInt(Set::size).sum();
    }

    int sizeOnDisk() {
        return disk.map(DirectoryReader::maxDoc).orElse(0);
    }

    void verify() throws IOException {
        for (LeafReaderContext leaf : disk.map(DirectoryReader::leaves).orElse(List.of())) {
            leaf.reader().checkIntegrity();
        }
    }

    /** Takes in a file that was read again, and returns how many documents that adds. Nothing is done past the limit. */
    int update(IndexedFile.Reading reading, boolean exists, int limit) throws IOException {
        takeInOwnWrites();
        Set<Long> onDisk = keysOnDisk(reading.path());
        Set<Long> inMemory = added.computeIfAbsent(reading.path(), path -> new HashSet<>());
        List<EntryDocument> fresh = reading.documents().stream()
                .filter(document -> !onDisk.contains(document.key()) && !inMemory.contains(document.key()))
                .toList();
        if (fresh.size() > limit) {
            return fresh.size();
        }
        Set<Long> wanted = reading.documents().stream().map(EntryDocument::key).collect(Collectors.toSet());
        long[] gone = inMemory.stream()
                .filter(key -> !wanted.contains(key))
                .mapToLong(Long::longValue)
                .toArray();
        if (gone.length > 0) {
            overlay().deleteDocuments(NumericDocValuesField.newSlowSetQuery(Fields.KEY, gone));
        }
        inMemory.retainAll(wanted);
        onDisk.removeAll(wanted);
        masked.put(reading.path(), onDisk);
        add(reading.path(), fresh);
        files.compute(reading.path(), (path, old) -> exists ? reading.state() : null);
        hidden = null;
        if (reading.path().contains("/episodic/")) {
            growing = reading;
        }
        return fresh.size();
    }

    /** Takes in this process's own append without reading the file, if nothing else has changed it. */
    void appended(StoreFiles.Appended append) throws IOException {
        IndexedFile known = files.get(append.file().path());
        if (known == null || !known.stamp().equals(append.before())) {
            return;
        }
        IndexedFile after = new IndexedFile(append.after(), known.problem());
        if (append.file().layer() != Layer.EPISODIC) {
            append.entries()
                    .forEach(entry -> unindexed.add(new PendingEntry(
                            new StoredEntry(entry, append.file()),
                            Ids.fingerprint(entry.text()),
                            new HashSet<>(words.of(entry.text())))));
            files.put(append.file().path(), after);
            if (unindexed.size() > MAX_UNINDEXED
                    || EntryDocument.of(append.file(), append.entries()).stream()
                            .anyMatch(EntryDocument::isHiding)) {
                takeInOwnWrites();
                hidden = null;
            }
        } else if (growing != null && growing.path().equals(append.file().path())) {
            // New episodes are new neighbours of the last ones of their session.
            Set<Optional<String>> sessions = append.entries().stream()
                    .map(entry -> entry.get(Entry.SESSION))
                    .collect(Collectors.toSet());
            Map<Boolean, List<EntryDocument>> concerned = growing.documents().stream()
                    .collect(Collectors.partitioningBy(document ->
                            sessions.contains(document.stored().entry().get(Entry.SESSION))));
            List<Entry> entries = Stream.concat(
                            requireNonNull(concerned.get(true)).stream()
                                    .map(document -> document.stored().entry()),
                            append.entries().stream())
                    .toList();
            List<EntryDocument> documents = Stream.concat(
                            requireNonNull(concerned.get(false)).stream(),
                            EntryDocument.of(append.file(), entries).stream())
                    .toList();
            update(new IndexedFile.Reading(growing.path(), after, documents), true, Integer.MAX_VALUE);
        }
    }

    List<PendingEntry> unindexed() {
        return unindexed;
    }

    LuceneSearcher view() throws IOException {
        takeInOwnWrites();
        return looseView();
    }

    /** Returns a view that may lack the {@link #unindexed} entries. */
    LuceneSearcher looseView() throws IOException {
        if (view == null) {
            if (overlay != null) {
                DirectoryReader old = overlayReader;
                overlayReader = DirectoryReader.open(overlay);
                org.apache.lucene.util.IOUtils.close(old);
            }
            IndexReader[] readers = Stream.concat(disk.stream(), Stream.ofNullable(overlayReader))
                    .toArray(IndexReader[]::new);
            long[] maskedKeys = masked.values().stream()
                    .flatMap(Set::stream)
                    .mapToLong(Long::longValue)
                    .toArray();
            view = new LuceneSearcher(new MultiReader(readers, true), maskedKeys, hidden, words, files);
            hidden = view.hidden();
        }
        return view;
    }

    @Override
    public void close() throws IOException {
        org.apache.lucene.util.IOUtils.close(overlayReader, overlay, disk.orElse(null));
    }

    private void takeInOwnWrites() throws IOException {
        for (PendingEntry written : unindexed) {
            add(
                    written.stored().location().path(),
                    EntryDocument.of(
                            written.stored().location(),
                            List.of(written.stored().entry())));
        }
        unindexed.clear();
    }

    private void add(String path, List<EntryDocument> documents) throws IOException {
        if (!documents.isEmpty()) {
            DiskIndex.add(overlay(), documents, words);
        }
        added.computeIfAbsent(path, key -> new HashSet<>())
                .addAll(documents.stream().map(EntryDocument::key).toList());
        view = null;
    }

    private Set<Long> keysOnDisk(String path) throws IOException {
        Set<Long> keys = new HashSet<>();
        for (LeafReaderContext leaf : disk.map(DirectoryReader::leaves).orElse(List.of())) {
            PostingsEnum documents = leaf.reader().postings(Fields.Tag.FILE.term(path));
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

    private IndexWriter overlay() throws IOException {
        if (overlay == null) {
            LogDocMergePolicy fewSegments = new LogDocMergePolicy();
            fewSegments.setMergeFactor(2);
            fewSegments.setMinMergeDocs(MAX_UNINDEXED);
            fewSegments.setNoCFSRatio(0);
            overlay = new IndexWriter(
                    new ByteBuffersDirectory(),
                    new IndexWriterConfig(null)
                            .setMergePolicy(fewSegments)
                            .setUseCompoundFile(false)
                            .setMergeScheduler(new SerialMergeScheduler())
                            .setCommitOnClose(false));
        }
        return overlay;
    }
}
