package dev.gearloop.host;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.support.DurableFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The locks that plugins get from {@link PluginContext#lock}, for a harness's own files. Thread-safe.
 *
 * @since 0.2.0
 */
public final class PathLocks {
    // Closing any channel on a file drops the whole process's lock on it, so only one thread at a time may open one.
    private static final Map<Path, ReentrantLock> THREAD_LOCKS = new ConcurrentHashMap<>();

    private PathLocks() {}

    /**
     * Waits for the lock that stands for {@code path}, which need not exist. The lock is exclusive across threads, class
     * loaders and processes, is reentrant, and ends with its process. Close it on the same thread.
     *
     * @throws InterruptedIOException if the thread is interrupted while it waits
     * @throws IOException if the lock file beside {@code path} cannot be written
     */
    public static PathLock acquire(Path path) throws IOException {
        Path lockFile = lockFile(path);
        ReentrantLock threads = THREAD_LOCKS.computeIfAbsent(lockFile, key -> new ReentrantLock(true));
        try {
            threads.lockInterruptibly();
            if (threads.getHoldCount() > 1) {
                return threads::unlock;
            }
            PathLock processes = null;
            try {
                processes = lockProcesses(lockFile);
            } finally {
                if (processes == null) {
                    threads.unlock();
                }
            }
            return releasing(processes, threads::unlock);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for the lock on " + path);
        }
    }

    private static PathLock lockProcesses(Path lockFile) throws IOException, InterruptedException {
        // System properties are the one map that copies of the host in different class loaders share.
        String claim = "gearloop.lock." + lockFile;
        Properties claims = System.getProperties();
        while (claims.putIfAbsent(claim, "held") != null) {
            Thread.sleep(1);
        }
        PathLock held = () -> claims.remove(claim);
        try {
            FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            held = releasing(channel::close, () -> claims.remove(claim));
            // Polled, because the kernel takes a blocking wait among threads with several locks for a deadlock.
            while (channel.tryLock() == null) {
                Thread.sleep(1);
            }
            return held;
        } catch (IOException | InterruptedException | RuntimeException e) {
            held.close();
            throw e;
        }
    }

    private static PathLock releasing(PathLock first, Runnable then) {
        return () -> {
            try {
                first.close();
            } finally {
                then.run();
            }
        };
    }

    private static Path lockFile(Path path) throws IOException {
        Path real = Files.exists(path)
                ? path.toRealPath()
                : DurableFiles.createParent(path).toRealPath().resolve(path.getFileName());
        return real.resolveSibling("." + real.getFileName() + ".lock");
    }
}
