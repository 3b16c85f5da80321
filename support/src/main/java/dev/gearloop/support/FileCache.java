package dev.gearloop.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What small files came to when they were last read, for those that every call needs. Thread-safe. */
public final class FileCache<T> {
    // A file that was replaced twice within one tick of the file system's clock can have its old stamp again.
    private static final Duration SETTLED = Duration.ofMillis(50);

    private record Cached<T>(FileStamp stamp, T value) {}

    private final Map<Path, Cached<T>> files = new ConcurrentHashMap<>();

    public T get(Path file, IoSupplier<T> read) throws IOException {
        FileStamp stamp = Files.exists(file) ? FileStamp.of(file) : FileStamp.MISSING;
        Cached<T> known = files.get(file);
        if (known != null && known.stamp().equals(stamp)) {
            return known.value();
        }
        boolean settled = stamp.modifiedAt().plus(SETTLED).isBefore(Instant.now());
        T value = read.get();
        if (settled) {
            files.put(file, new Cached<>(stamp, value));
        }
        return value;
    }
}
