package dev.gearloop.memory.index;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.store.file.FileScanner;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.support.FileStamp;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Answers questions about the entries as the files hold them now, whoever wrote them. Thread-safe. */
public final class LuceneRetriever implements AutoCloseable {
    // Past these, writing the disk index is cheaper than every process catching up in memory.
    private static final long MAX_BYTES_TO_REREAD = 1024 * 1024;
    private static final int MAX_NEW_DOCUMENTS = 200;
    private static final int MAX_DOCUMENTS_IN_MEMORY = 3_000;
    private static final int VERIFIED_ON_OPEN = 10_000;

    /** A question. It may be asked twice, so it must change nothing. */
    public interface Question<T> {
        T ask(LuceneSearcher view) throws IOException;
    }

    /** A question about a view and the entries that it lacks. */
    public interface LooseQuestion<T> {
        T ask(LuceneSearcher view, List<PendingEntry> others) throws IOException;
    }

    private final PluginContext context;
    private final StoreFiles store;
    private final LuceneAnalyzer words = new LuceneAnalyzer();
    private final DiskIndex disk;
    private final FileScanner listing;
    private final Lock lock = new ReentrantLock();
    private @Nullable Snapshot snapshot;

    public LuceneRetriever(PluginContext context, StoreFiles store) {
        this.context = context;
        this.store = store;
        disk = new DiskIndex(context, store, words);
        listing = new FileScanner(store);
    }

    public <T> T read(Question<T> question) throws IOException {
        return mending(() -> question.ask(refresh().view()));
    }

    /** As {@link #read}, but the last few entries of this process may come beside the view. That spares a run of writes most indexing. */
    public <T> T readLoosely(LooseQuestion<T> question) throws IOException {
        return mending(() -> {
            Snapshot current = refresh();
            return question.ask(current.looseView(), current.unindexed());
        });
    }

    /** Does the slow part of a first read. */
    public void open() throws IOException {
        mending(() -> snapshot == null ? refresh() : snapshot);
    }

    /** Asks without looking at the files again, as an import does between its own writes. */
    public <T> T readAsBefore(Question<T> question) throws IOException {
        return mending(() -> question.ask((snapshot == null ? refresh() : snapshot).view()));
    }

    public void appended(List<StoreFiles.Appended> appends) throws IOException {
        lock.lock();
        try {
            for (StoreFiles.Appended append : appends) {
                if (snapshot != null) {
                    snapshot.appended(append);
                }
            }
        } finally {
            lock.unlock();
        }
    }

    /** Writes what is held in memory to the disk index, and returns whether there was anything. */
    public boolean fold() throws IOException {
        if (!mending(() -> refresh().isAheadOfDisk())) {
            return false;
        }
        // Outside the lock, so that steps and searches go on meanwhile.
        try {
            disk.fold(false);
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException damaged) {
            disk.fold(true);
        }
        return mending(() -> {
            reopen();
            return true;
        });
    }

    /** Checks every byte of the disk index against its checksums, and builds it again if any is wrong. */
    public int verify() throws IOException {
        return mending(() -> {
            Snapshot current = refresh();
            current.verify();
            return current.sizeOnDisk();
        });
    }

    @Override
    public void close() throws IOException {
        disk.close();
        lock.lock();
        try (words) {
            discard();
        } finally {
            lock.unlock();
        }
    }

    private <T> T mending(IoSupplier<T> work) throws IOException {
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for the search index");
        }
        try {
            return work.get();
        } catch (ToolException | InterruptedIOException | AccessDeniedException e) {
            throw e;
        } catch (IOException | RuntimeException | AssertionError damage) {
            discard();
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("Interrupted while reading the search index");
            }
            context.logger().log(System.Logger.Level.WARNING, "The search index is built again, because of " + damage);
            if (!tryFold(true)) {
                snapshot = new Snapshot(Optional.empty(), words);
            }
            return work.get();
        } finally {
            lock.unlock();
        }
    }

    private Snapshot refresh() throws IOException {
        Snapshot current = snapshot == null ? reopen() : snapshot;
        if (!catchUp(current, true)) {
            current = tryFold(false) || tryFold(true) ? reopen() : current;
            catchUp(current, false);
        }
        return current;
    }

    /** Reads the changed files, and returns false instead if it should stay cheap and would not. */
    private boolean catchUp(Snapshot current, boolean cheaply) throws IOException {
        Map<String, FileStamp> found = listing.scan();
        List<String> changed = IndexedFile.changed(current.files(), found);
        long bytes = changed.stream()
                .mapToLong(path -> found.getOrDefault(path, FileStamp.MISSING).size())
                .sum();
        if (cheaply
                && (bytes > MAX_BYTES_TO_REREAD
                        || (!changed.isEmpty() && current.sizeInMemory() > MAX_DOCUMENTS_IN_MEMORY))) {
            return false;
        }
        int allowance = cheaply ? MAX_NEW_DOCUMENTS : Integer.MAX_VALUE;
        for (String path : changed) {
            allowance -= current.update(
                    IndexedFile.read(store, path, found.getOrDefault(path, FileStamp.MISSING)),
                    found.containsKey(path),
                    allowance);
            if (allowance < 0) {
                return false;
            }
        }
        return true;
    }

    // In a read-only home or on a full disk, the index lives in memory alone.
    private boolean tryFold(boolean afresh) throws InterruptedIOException {
        try {
            disk.fold(afresh);
            return true;
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            context.logger().log(System.Logger.Level.WARNING, e.getMessage());
            return false;
        }
    }

    private Snapshot reopen() throws IOException {
        discard();
        snapshot = new Snapshot(disk.open(), words);
        if (snapshot.sizeOnDisk() <= VERIFIED_ON_OPEN) {
            snapshot.verify();
        }
        return snapshot;
    }

    private void discard() throws IOException {
        Snapshot old = snapshot;
        snapshot = null;
        if (old != null) {
            old.close();
        }
    }
}
