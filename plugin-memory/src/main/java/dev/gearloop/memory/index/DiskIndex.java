package dev.gearloop.memory.index;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.store.file.FileScanner;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.support.FileStamp;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexNotFoundException;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.jspecify.annotations.Nullable;

/** The index on disk. Each commit lists the files that it covers. No process keeps its writer open. */
final class DiskIndex implements AutoCloseable {
    // The name changes with the fields or the analysis, so that versions never read each other's index.
    private static final String FOLDER = "index-1";
    private static final double BUFFER_MEGABYTES = 32;
    private static final int FILES_WORTH_THREADS = 8;
    private static final int MAX_THREADS = 4;

    // On newer Javas Lucene announces its internals on stderr. A logger that nobody holds forgets its level.
    private static final java.util.logging.@Nullable Logger LUCENE_LOG =
            Runtime.version().feature() > 17 ? java.util.logging.Logger.getLogger("org.apache.lucene") : null;

    static {
        if (LUCENE_LOG != null) {
            LUCENE_LOG.setLevel(java.util.logging.Level.SEVERE);
        }
    }

    private final PluginContext context;
    private final StoreFiles store;
    private final LuceneAnalyzer words;
    private final Path folder;
    private volatile @Nullable Thread folding;

    DiskIndex(PluginContext context, StoreFiles store, LuceneAnalyzer words) {
        this.context = context;
        this.store = store;
        this.words = words;
        folder = context.dataFolder().resolve(FOLDER);
    }

    Optional<DirectoryReader> open() throws IOException {
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        try {
            return Optional.of(DirectoryReader.open(directory()));
        } catch (IndexNotFoundException none) {
            return Optional.empty();
        }
    }

    /** Brings the index up to date, on a thread of its own: an interrupt would close the writer in mid-commit. */
    void fold(boolean afresh) throws IOException {
        FutureTask<Path> task = new FutureTask<>(() -> {
            try (PathLock ignored = context.lock(folder)) {
                write(afresh);
                return folder;
            }
        });
        Thread thread = Threads.named("gearloop-memory-index").newThread(task);
        thread.start();
        folding = thread;
        try {
            task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The search index is still being built");
        } catch (ExecutionException e) {
            throw new IOException("Cannot write the search index: " + e.getCause(), e);
        }
    }

    @Override
    public void close() {
        try {
            if (folding != null) {
                folding.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void write(boolean afresh) throws IOException, InterruptedException, ExecutionException {
        if (afresh && Files.exists(folder)) {
            PathUtils.deleteDirectory(folder);
        }
        // Every segment costs each searched term a look-up, so there are few.
        IndexWriterConfig config = new IndexWriterConfig(null)
                .setMergePolicy(new TieredMergePolicy().setSegmentsPerTier(3))
                .setRAMBufferSizeMB(BUFFER_MEGABYTES)
                .setMergeScheduler(new SerialMergeScheduler())
                .setCommitOnClose(false);
        try (Directory directory = directory();
                IndexWriter writer = new IndexWriter(directory, config)) {
            Map<String, String> manifest = new HashMap<>();
            writer.getLiveCommitData().forEach(file -> manifest.put(file.getKey(), file.getValue()));
            Map<String, IndexedFile> files = IndexedFile.decode(manifest);
            Map<String, FileStamp> found = new FileScanner(store).scan();
            List<String> changed =
                    IndexedFile.changed(files, found).stream().sorted().toList();
            int before = writer.getDocStats().maxDoc;
            for (String path : changed) {
                writer.deleteDocuments(Fields.Tag.FILE.term(path));
                files.remove(path);
            }
            files.putAll(addFiles(
                    writer,
                    changed.stream().filter(found::containsKey).collect(Collectors.toMap(path -> path, found::get))));
            if (writer.getDocStats().maxDoc > 2 * before) {
                writer.forceMerge(1);
            }
            if (!changed.isEmpty()) {
                writer.setLiveCommitData(IndexedFile.encode(files).entrySet());
                writer.commit();
            }
        }
    }

    // On threads of its own: a shared pool would keep this plugin's thread-locals.
    private Map<String, IndexedFile> addFiles(IndexWriter writer, Map<String, FileStamp> files)
            throws InterruptedException, ExecutionException {
        int count = files.size() < FILES_WORTH_THREADS
                ? 1
                : Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            Map<String, Future<IndexedFile>> work = new HashMap<>();
            new TreeMap<>(files)
                    .forEach((path, stamp) -> work.put(path, threads.submit(() -> {
                        IndexedFile.Reading reading = IndexedFile.read(store, path, stamp);
                        add(writer, reading.documents(), words);
                        return reading.state();
                    })));
            Map<String, IndexedFile> added = new HashMap<>();
            for (Map.Entry<String, Future<IndexedFile>> file : work.entrySet()) {
                added.put(file.getKey(), file.getValue().get());
            }
            return added;
        } finally {
            threads.shutdown();
        }
    }

    static void add(IndexWriter writer, List<EntryDocument> documents, LuceneAnalyzer words) throws IOException {
        Map<String, List<String>> analysed = new HashMap<>();
        for (EntryDocument document : documents) {
            writer.addDocument(document.toLucene(text -> analysed.computeIfAbsent(text, words::of)));
        }
    }

    private Directory directory() throws IOException {
        return new MMapDirectory(folder, NoLockFactory.INSTANCE);
    }
}
