package dev.gearloop.memory.index;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.api.EmbeddingService;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntryVectors;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.StoreUnavailableException;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.DocIdSetIterator;

/**
 * Searches a Lucene index of the store.
 *
 * <ul>
 *   <li>The index is derived. After a failure the work is tried once more, on a new index if the old one is damaged.
 *   <li>One lock covers the snapshot, so a searcher never changes while it is in use.
 *   <li>{@link #persist} writes the disk index outside that lock, so steps and searches go on meanwhile.
 * </ul>
 */
public final class LuceneRetriever implements EntryRetriever {
    private final Lock lock = new ReentrantLock();
    private final LuceneAnalyzer analyzer = new LuceneAnalyzer();
    private final PluginContext context;
    private final DiskIndex disk;
    private final IndexRefresher refresher;
    private final VectorStore vectorStore;
    private final DocumentVectors vectors;

    public LuceneRetriever(PluginContext context, EntryStore store) {
        this.context = context;
        disk = new DiskIndex(context, store, analyzer);
        vectorStore = new VectorStore(context, new IndexForVectors());
        vectors = new DocumentVectors(
                vectorStore::folderOf,
                () -> context.service(EmbeddingService.class).map(EmbeddingService::model));
        refresher = new IndexRefresher(context, store, disk, analyzer, vectors);
    }

    @Override
    public EntryVectors vectors() {
        return vectorStore;
    }

    @Override
    public TextAnalyzer analyzer() {
        return analyzer;
    }

    @Override
    public <T> T read(EntryRetriever.Reader<T> reader) throws IOException {
        return withRecovery(() -> reader.read(refresher.refresh().searcher()));
    }

    @Override
    public <T> T readWithoutRefresh(EntryRetriever.Reader<T> reader) throws IOException {
        return withRecovery(() -> reader.read(refresher.last().searcher()));
    }

    // Indexing each write before the next one would cost more than the write, so the last few are compared directly.
    @Override
    public Matches match(String text, EntryFilter filter, int maxSimilar) throws IOException {
        return withRecovery(() -> {
            Snapshot snapshot = refresher.refresh();
            List<PendingEntry> pending = snapshot.pending().stream()
                    .filter(entry -> FilterQueries.matches(filter, entry))
                    .toList();
            LuceneSearcher searcher = snapshot.searcherWithoutPending();
            return new Matches(
                    same(searcher, pending, text, filter),
                    similar(searcher, pending, EntryQuery.byRarestTerms(text, maxSimilar), filter));
        });
    }

    @Override
    public void open() throws IOException {
        withRecovery(refresher::last);
    }

    @Override
    public void refresh() throws IOException {
        withRecovery(() -> refresher.refresh().searcher());
    }

    @Override
    public void appended(List<EntryStore.Appended> appends) throws IOException {
        lock.lock();
        try {
            for (EntryStore.Appended append : appends) {
                refresher.appended(append);
            }
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean persist() throws IOException {
        if (!withRecovery(() -> refresher.refresh().isAheadOfDisk())) {
            return false;
        }
        disk.update();
        withRecovery(refresher::reopen);
        return true;
    }

    @Override
    public int verify() throws IOException {
        return withRecovery(() -> {
            DiskCommit commit = refresher.refresh().disk();
            commit.verify();
            return commit.size();
        });
    }

    @Override
    public void purge() throws IOException {
        disk.purge();
        withRecovery(refresher::reopen);
    }

    @Override
    public void close() throws IOException {
        disk.close();
        lock.lock();
        try (analyzer;
                vectors) {
            refresher.discard();
        } finally {
            lock.unlock();
        }
    }

    private static List<StoredEntry> same(
            LuceneSearcher searcher, List<PendingEntry> pending, String text, EntryFilter filter) throws IOException {
        EntryFilter sameText = EntryFilter.sameText(text);
        List<StoredEntry> same = new ArrayList<>();
        if (searcher.exists(sameText)) {
            same.addAll(searcher.list(sameText.and(filter)));
        }
        pending.stream()
                .filter(entry -> FilterQueries.matches(sameText, entry))
                .forEach(entry -> same.add(entry.stored()));
        return same;
    }

    private List<StoredEntry> similar(
            LuceneSearcher searcher, List<PendingEntry> pending, EntryQuery query, EntryFilter filter)
            throws IOException {
        if (query.limit() == 0) {
            return List.of();
        }
        Set<String> terms = new HashSet<>(analyzer.terms(query.text()));
        Stream<StoredEntry> recent = pending.stream()
                .filter(entry -> TextAnalyzer.overlap(terms, entry.terms()) >= LuceneSearcher.SIMILAR_OVERLAP)
                .map(PendingEntry::stored);
        return Stream.concat(recent, searcher.similar(query, filter).stream())
                .limit(query.limit())
                .toList();
    }

    private <T> T withRecovery(IoSupplier<T> work) throws IOException {
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for the search index");
        }
        try {
            return work.get();
        } catch (ToolException | InterruptedIOException | AccessDeniedException | StoreUnavailableException e) {
            throw e;
        } catch (IOException | RuntimeException | AssertionError failure) {
            refresher.discard();
            vectors.close();
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("Interrupted while reading the search index");
            }
            if (disk.isDamaged()) {
                context.logger()
                        .log(System.Logger.Level.WARNING, "The search index is built again, because of " + failure);
                refresher.rebuild();
            }
            // Otherwise this process's snapshot may have been at fault. If not, the failure repeats and is reported.
            return work.get();
        } finally {
            lock.unlock();
        }
    }

    private final class IndexForVectors implements VectorStore.Index {
        @Override
        public Set<Long> withoutVector(String model, Set<Long> keys) throws IOException {
            return withRecovery(() -> {
                RowsByKey rows = vectors.refresh(model).map(VectorReader::rows).orElseGet(RowsByKey::new);
                return keys.stream()
                        .filter(key -> rows.get(key) == RowsByKey.MISSING)
                        .collect(toSet());
            });
        }

        @Override
        public long[] keysInUse() throws IOException {
            return withRecovery(() -> {
                vectors.close();
                LongStream.Builder keys = LongStream.builder();
                for (LeafReaderContext leaf : refresher.refresh().searcher().leaves()) {
                    NumericDocValues values = DocValues.getNumeric(leaf.reader(), Fields.VECTOR);
                    while (values.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                        keys.add(values.longValue());
                    }
                }
                return keys.build().sorted().toArray();
            });
        }
    }
}
