package dev.gearloop.support;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import tools.jackson.core.JacksonException;

/**
 * A small piece of a plugin's state on this machine, which several processes share. Use it only for what can be lost: a
 * damaged file is logged, and reads as {@code empty}.
 */
public record JsonStateFile<T>(Path file, Locks locks, System.Logger logger, Class<T> type, T empty) {
    /** Locks a path against other threads and processes. */
    public interface Locks {
        Closeable lock(Path path) throws IOException;
    }

    public T read() throws IOException {

        if (!Files.exists(file)) {
            return empty;
        }
        try {
            return VersionedJson.read(file, type);
        } catch (JacksonException e) {
            logger.log(System.Logger.Level.WARNING, file + " is damaged and starts afresh: " + e.getOriginalMessage());
            return empty;
        }
    }

    /** Changes the state under the file's lock, and returns the new state. Nothing is written if it is the same. */
    public T update(UnaryOperator<T> change) throws IOException {
        try (Closeable ignored = locks.lock(file)) {
            T before = read();
            T after = change.apply(before);
            if (!after.equals(before)) {
                DurableFiles.replaceUnderLock(file, VersionedJson.encode(after));
            }
            return after;
        }
    }
}
