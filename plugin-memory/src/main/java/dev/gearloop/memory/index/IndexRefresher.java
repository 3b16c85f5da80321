package dev.gearloop.memory.index;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.StoreUnavailableException;
import dev.gearloop.support.FileStamp;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps this process's {@link Snapshot} in step with the store. Not thread-safe.
 *
 * <p>A small change is indexed in memory. A large one is written to the disk index, which spares every other process
 * the same work. If the disk index cannot be written, as in a read-only home, everything is indexed in memory.
 */
final class IndexRefresher {

    // Past these, writing the disk index is cheaper than every process catching up in memory.
    private static final long MAX_BYTES_TO_REREAD = 1024 * 1024;

    private static final int MAX_NEW_DOCUMENTS = 200;

    private static final int MAX_DOCUMENTS_IN_MEMORY = 3_000;

    private static final int VERIFIED_ON_OPEN = 10_000;

    private interface DiskWrite {
        void run() throws IOException;
    }

    private final PluginContext context;
    private final EntryStore store;
    private final StoreChanges changes;
    private final DiskIndex disk;
    private final LuceneAnalyzer analyzer;
    private final DocumentVectors vectors;
    private @Nullable Snapshot snapshot;

    IndexRefresher(
            PluginContext context, EntryStore store, DiskIndex disk, LuceneAnalyzer analyzer, DocumentVectors vectors) {
        this.vectors = vectors;
        this.context = context;
        this.store = store;
        this.disk = disk;
        this.analyzer = analyzer;
        changes = new StoreChanges(store.newScanner());
    }

    /** Returns a snapshot of the store as it is now. */
    Snapshot refresh() throws IOException {
        Snapshot current = snapshot == null ? reopen() : snapshot;
        if (catchUpIfCheap(current)) {
            return current;
        }
        if (tryToWrite(disk::update)) {
            current = reopen();
        }
        takeIn(current, changes.since(current.files()), Integer.MAX_VALUE);
        return current;
    }

    /** Returns the last snapshot, or a fresh one if there is none. */
    Snapshot last() throws IOException {
        return snapshot == null ? refresh() : snapshot;
    }

    void appended(EntryStore.Appended append) throws IOException {
        if (snapshot != null) {
            snapshot.appended(append);
        }
    }

    /** Starts again from the latest commit on disk. */
    Snapshot reopen() throws IOException {
        discard();
        snapshot = new Snapshot(disk.open(), analyzer, context.clock(), vectors);
        if (snapshot.disk().size() <= VERIFIED_ON_OPEN) {
            snapshot.disk().verify();
        }
        return snapshot;
    }

    /** Starts again from the store alone. */
    void rebuild() throws IOException {
        discard();
        if (!tryToWrite(disk::rebuild)) {
            snapshot = new Snapshot(DiskCommit.empty(), analyzer, context.clock(), vectors);
        }
    }

    void discard() throws IOException {
        Snapshot old = snapshot;
        snapshot = null;
        changes.reset();
        if (old != null) {
            old.close();
        }
    }

    private boolean catchUpIfCheap(Snapshot current) throws IOException {
        StoreChanges.Found changed = changes.since(current.files());
        if (changed.paths().isEmpty()) {
            return true;
        }
        long bytes = changed.paths().stream()
                .mapToLong(path ->
                        changed.stamps().getOrDefault(path, FileStamp.MISSING).size())
                .sum();
        return bytes <= MAX_BYTES_TO_REREAD
                && current.sizeInMemory() <= MAX_DOCUMENTS_IN_MEMORY
                && takeIn(current, changed, MAX_NEW_DOCUMENTS);
    }

    /** Returns false if it stopped because the files hold more new documents than the limit. */
    private boolean takeIn(Snapshot current, StoreChanges.Found changed, int limit) throws IOException {
        int left = limit;
        for (String path : changed.paths()) {
            FileStamp stamp = changed.stamps().get(path);
            if (stamp == null) {
                current.remove(path);
            } else {
                left -= current.update(IndexedFile.read(store, path, stamp), left);
            }
            if (left < 0) {
                return false;
            }
        }
        return true;
    }

    private boolean tryToWrite(DiskWrite write) throws IOException {
        try {
            write.run();
            return true;
        } catch (InterruptedIOException | StoreUnavailableException e) {
            throw e;
        } catch (IOException e) {
            context.logger().log(System.Logger.Level.WARNING, e.getMessage());
            return false;
        }
    }
}
