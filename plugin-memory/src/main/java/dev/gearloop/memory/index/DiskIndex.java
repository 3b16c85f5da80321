package dev.gearloop.memory.index;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.StoreUnavailableException;
import dev.gearloop.support.FileStamp;
import dev.gearloop.support.Threads;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.file.PathUtils;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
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
    private static final String FOLDER = "index-5";
    private static final List<String> EARLIER_FOLDERS = List.of("index-1", "index-2", "index-3", "index-4");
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

    private enum Start {
        FROM_LAST_COMMIT,
        /** Also rewrites every segment that has deleted documents. */
        FROM_LAST_COMMIT_PURGED,
        FROM_NOTHING
    }

    private final PluginContext context;
    private final EntryStore store;
    private final LuceneAnalyzer analyzer;
    private final Path folder;
    private volatile @Nullable Thread writing;

    DiskIndex(PluginContext context, EntryStore store, LuceneAnalyzer analyzer) {
        this.context = context;
        this.store = store;
        this.analyzer = analyzer;
        folder = context.dataFolder().resolve(FOLDER);
    }

    DiskCommit open() throws IOException {
        if (!Files.isDirectory(folder)) {
            return DiskCommit.empty();
        }
        try {
            return DiskCommit.of(DirectoryReader.open(directory()));
        } catch (IndexNotFoundException none) {
            return DiskCommit.empty();
        }
    }

    /** Brings the index up to date, and builds it again if it turns out to be damaged. */
    void update() throws IOException {
        update(Start.FROM_LAST_COMMIT);
    }

    /** As {@link #update}, and then no file holds anything of a removed entry. */
    void purge() throws IOException {
        update(Start.FROM_LAST_COMMIT_PURGED);
    }

    private void update(Start start) throws IOException {
        try {
            write(start);
        } catch (InterruptedIOException | StoreUnavailableException e) {
            throw e;
        } catch (IOException e) {
            if (!isDamaged()) {
                throw e;
            }
            context.logger().log(System.Logger.Level.WARNING, "The search index is built again: " + e.getMessage());
            rebuild();
        }
    }

    /** Checks every byte. Other processes share the index, so nothing short of damage is a reason to delete it. */
    boolean isDamaged() throws IOException {
        try (DiskCommit commit = open()) {
            commit.verify();
            commit.files();
            return false;
        } catch (CorruptIndexException
                | IndexFormatTooOldException
                | IndexFormatTooNewException
                | EOFException
                | NoSuchFileException
                | RuntimeException
                | AssertionError damage) {
            return true;
        }
    }

    void rebuild() throws IOException {
        write(Start.FROM_NOTHING);
    }

    @Override
    public void close() {
        try {
            if (writing != null) {
                writing.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    // On a thread of its own: an interrupt would close the writer in mid-commit.
    private void write(Start start) throws IOException {
        FutureTask<Path> task = new FutureTask<>(() -> {
            try (PathLock ignored = context.lockOnThisMachine(folder)) {
                if (start == Start.FROM_NOTHING) {
                    delete(folder);
                }
                // They hold every entry's text, where no erasure would reach it.
                for (String earlier : EARLIER_FOLDERS) {
                    delete(folder.resolveSibling(earlier));
                }
                commitChanges(start);
                return folder;
            }
        });
        Thread thread = Threads.named("gearloop-memory-index").newThread(task);
        thread.start();
        writing = thread;
        try {
            task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The search index is still being built");
        } catch (ExecutionException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof StoreUnavailableException outage) {
                    throw outage;
                }
            }
            throw new IOException("Cannot write the search index: " + e.getCause(), e);
        }
    }

    private void commitChanges(Start start) throws IOException, InterruptedException, ExecutionException {
        // Every segment costs each searched term a look-up, so there are few.
        IndexWriterConfig config = new IndexWriterConfig(null)
                .setMergePolicy(new TieredMergePolicy().setSegmentsPerTier(3).setForceMergeDeletesPctAllowed(0))
                .setRAMBufferSizeMB(BUFFER_MEGABYTES)
                .setMergeScheduler(new SerialMergeScheduler())
                .setCommitOnClose(false);
        try (Directory directory = directory();
                IndexWriter writer = new IndexWriter(directory, config)) {
            Map<String, String> manifest = new HashMap<>();
            writer.getLiveCommitData().forEach(file -> manifest.put(file.getKey(), file.getValue()));
            Map<String, IndexedFile> files = IndexedFile.decode(manifest);
            Map<String, FileStamp> found = store.newScanner().scan();
            List<String> changed =
                    IndexedFile.changed(files, found).stream().sorted().toList();
            int before = writer.getDocStats().maxDoc;
            for (String path : changed) {
                writer.deleteDocuments(Fields.file(path));
                files.remove(path);
            }
            Map<String, FileStamp> toAdd = new HashMap<>(found);
            toAdd.keySet().retainAll(new HashSet<>(changed));
            files.putAll(addFiles(writer, toAdd));
            if (writer.getDocStats().maxDoc > 2 * before) {
                writer.forceMerge(1);
            }
            boolean purges = start == Start.FROM_LAST_COMMIT_PURGED;
            if (purges) {
                writer.forceMergeDeletes();
            }
            if (purges || !changed.isEmpty()) {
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
                        EntryDocument.addAll(reading.documents(), writer, analyzer);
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

    private static void delete(Path index) throws IOException {
        if (Files.exists(index)) {
            PathUtils.deleteDirectory(index);
        }
    }

    private Directory directory() throws IOException {
        return new MMapDirectory(folder, NoLockFactory.INSTANCE);
    }
}
