package dev.gearloop.memory.sync.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jgit.internal.storage.file.FileRepository;
import org.eclipse.jgit.internal.storage.file.GC;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.storage.pack.PackConfig;

/**
 * Removes every object that nothing refers to, at once. Git's own collector waits for weeks, and spares what an
 * interrupted transfer left behind.
 *
 * <p>All that is needed goes into new packs, and only then are the old files deleted, so a crash loses nothing. Files that
 * appear meanwhile are another program's, and stay.
 */
public final class ObjectPruner {
    private ObjectPruner() {}

    public static void prune(FileRepository repository) throws IOException {
        List<Path> old = objectFiles(repository);
        for (Path file : old) {
            // A kept pack would be left out of the new one.
            if (file.toString().endsWith(".keep")) {
                Files.deleteIfExists(file);
            }
        }
        Set<ObjectId> tips = new References(repository).tips();
        List<String> packs = collector(repository).repack().stream()
                .map(pack -> "pack-" + pack.getPackName() + ".")
                .toList();
        if (!tips.equals(new References(repository).tips())) {
            throw new IOException(repository.getDirectory() + " changed while it was being cleaned");
        }
        repository.getObjectDatabase().close();
        for (Path file : old) {
            if (packs.stream().noneMatch(file.getFileName().toString()::startsWith)) {
                Files.deleteIfExists(file);
            }
        }
    }

    /** Returns a collector that works on one thread, and leaves the old packs. */
    private static GC collector(FileRepository repository) {
        PackConfig config = new PackConfig(repository);
        config.setThreads(1);
        config.setBuildBitmaps(false);
        GC collector = new GC(repository);
        collector.setPackConfig(config);
        collector.setPackExpire(Instant.EPOCH);
        return collector;
    }

    private static List<Path> objectFiles(FileRepository repository) throws IOException {
        try (Stream<Path> files = Files.walk(repository.getObjectsDirectory().toPath())) {
            return files.filter(file -> Files.isRegularFile(file) && !file.endsWith("info/alternates"))
                    .toList();
        }
    }
}
