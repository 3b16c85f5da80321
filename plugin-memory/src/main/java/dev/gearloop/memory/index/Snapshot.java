package dev.gearloop.memory.index;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.support.FileStamp;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiReader;
import org.jspecify.annotations.Nullable;

/**
 * The index as one process sees it: a commit on disk, and what the store has gained and lost since. Not thread-safe.
 *
 * <p>A document's key changes with anything that it is made from, so an edit is one key lost and one gained. Between
 * calls, these hold:
 *
 * <ul>
 *   <li>{@code files} has the stamp of each file as it was last taken in.
 *   <li>Each entry of those files is in exactly one place: in {@code disk} with a key that is not {@code masked}, in
 *       {@code memory} with a key that is {@code added}, or in {@code pending}.
 *   <li>No pending entry hides another or is hidden, so {@code hidden} is right without them.
 *   <li>{@code searcher} and {@code hidden} are caches. Whatever outdates one sets it to null.
 * </ul>
 */
final class Snapshot implements Closeable {
    private static final int MAX_PENDING = 32;

    private final DiskCommit disk;
    private final MemoryIndex memory;
    private final LuceneAnalyzer analyzer;
    private final Clock clock;
    private final DocumentVectors vectors;
    private final SegmentMatches segmentMatches = new SegmentMatches();
    private final Map<String, IndexedFile> files;
    private final Map<String, Set<Long>> added = new HashMap<>();
    private final Map<String, Set<Long>> masked = new HashMap<>();
    private final List<PendingEntry> pending = new ArrayList<>();

    // The episodic file that was read last, which is nearly always the one that grows next.
    private IndexedFile.@Nullable Reading lastEpisodes;
    private @Nullable LuceneSearcher searcher;
    private LuceneSearcher.@Nullable Hidden hidden;

    Snapshot(DiskCommit disk, LuceneAnalyzer analyzer, Clock clock, DocumentVectors vectors) throws IOException {
        this.vectors = vectors;
        this.disk = disk;
        this.analyzer = analyzer;
        this.clock = clock;
        memory = new MemoryIndex(analyzer);
        files = disk.files();
    }

    DiskCommit disk() {
        return disk;
    }

    Map<String, IndexedFile> files() {
        return files;
    }

    List<PendingEntry> pending() {
        return pending;
    }

    boolean isAheadOfDisk() {
        return !added.isEmpty() || !pending.isEmpty();
    }

    int sizeInMemory() {
        return added.values().stream().mapToInt(Set::size).sum()
                + masked.values().stream().mapToInt(Set::size).sum();
    }

    /** Takes in a file that was read again, and returns how many documents that adds. Past the limit it takes in nothing. */
    int update(IndexedFile.Reading reading, int limit) throws IOException {
        indexPending();
        Set<Long> onDisk = disk.keysOf(reading.path());
        Set<Long> inMemory = added.computeIfAbsent(reading.path(), path -> new HashSet<>());
        List<EntryDocument> fresh = reading.documents().stream()
                .filter(document -> !onDisk.contains(document.key()) && !inMemory.contains(document.key()))
                .toList();
        if (fresh.size() > limit) {
            return fresh.size();
        }

        Set<Long> wanted = reading.documents().stream().map(EntryDocument::key).collect(toSet());
        memory.delete(inMemory.stream()
                .filter(key -> !wanted.contains(key))
                .mapToLong(Long::longValue)
                .toArray());
        inMemory.retainAll(wanted);
        onDisk.removeAll(wanted);
        masked.put(reading.path(), onDisk);
        add(reading.path(), fresh);
        files.put(reading.path(), reading.state());
        hidden = null;
        if (EntryLocation.parse(reading.path()).orElseThrow().layer() == Layer.EPISODIC) {
            lastEpisodes = reading;
        }
        return fresh.size();
    }

    /** Takes in that a file is gone. */
    void remove(String path) throws IOException {
        update(new IndexedFile.Reading(path, new IndexedFile(FileStamp.MISSING, ""), List.of()), 0);
        files.remove(path);
    }

    /** Takes in this process's own append without reading the file. If it cannot, the next scan finds the change. */
    void appended(EntryStore.Appended append) throws IOException {
        String path = append.location().path();
        IndexedFile known = files.get(path);
        if (known == null || !known.stamp().equals(append.before())) {
            return;
        }
        IndexedFile after = new IndexedFile(append.after(), known.problem());
        if (append.location().layer() != Layer.EPISODIC) {
            files.put(path, after);
            addPending(EntryDocument.of(append.location(), append.entries()));
        } else if (lastEpisodes != null && lastEpisodes.path().equals(path)) {
            update(
                    new IndexedFile.Reading(path, after, withEpisodes(lastEpisodes.documents(), append)),
                    Integer.MAX_VALUE);
        }
    }

    LuceneSearcher searcher() throws IOException {
        indexPending();
        return searcherWithoutPending();
    }

    LuceneSearcher searcherWithoutPending() throws IOException {
        if (searcher == null) {
            IndexReader[] readers = Stream.concat(disk.reader().stream(), memory.reopen().stream())
                    .toArray(IndexReader[]::new);
            long[] maskedKeys = masked.values().stream()
                    .flatMap(Set::stream)
                    .mapToLong(Long::longValue)
                    .toArray();
            searcher = new LuceneSearcher(
                    new MultiReader(readers), maskedKeys, hidden, analyzer, files, clock, vectors, segmentMatches);
            hidden = searcher.hidden();
        }
        return searcher;
    }

    @Override
    public void close() throws IOException {
        org.apache.lucene.util.IOUtils.close(memory, disk);
    }

    private void addPending(List<EntryDocument> documents) throws IOException {
        documents.forEach(document -> pending.add(PendingEntry.of(document, analyzer)));
        if (pending.size() > MAX_PENDING || documents.stream().anyMatch(EntryDocument::isHiding)) {
            indexPending();
            hidden = null;
        }
    }

    private void indexPending() throws IOException {
        for (PendingEntry written : pending) {
            EntryLocation location = written.stored().location();
            add(
                    location.path(),
                    EntryDocument.of(location, List.of(written.stored().entry())));
        }
        pending.clear();
    }

    private void add(String path, List<EntryDocument> documents) throws IOException {
        memory.add(documents);
        Set<Long> keys = added.computeIfAbsent(path, key -> new HashSet<>());
        documents.forEach(document -> keys.add(document.key()));
        searcher = null;
    }

    /** New episodes are neighbours of their session's last ones, so that session's documents are made again. */
    private static List<EntryDocument> withEpisodes(List<EntryDocument> before, EntryStore.Appended append) {
        Set<Optional<String>> sessions =
                append.entries().stream().map(entry -> entry.get(Entry.SESSION)).collect(toSet());
        List<EntryDocument> documents = new ArrayList<>();
        List<Entry> remade = new ArrayList<>();
        for (EntryDocument document : before) {
            Entry entry = document.stored().entry();
            if (sessions.contains(entry.get(Entry.SESSION))) {
                remade.add(entry);
            } else {
                documents.add(document);
            }
        }
        remade.addAll(append.entries());
        documents.addAll(EntryDocument.of(append.location(), remade));
        return documents;
    }
}
