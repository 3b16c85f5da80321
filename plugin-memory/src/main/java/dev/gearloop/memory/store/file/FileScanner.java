package dev.gearloop.memory.store.file;

import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.LocationNames;
import dev.gearloop.support.FileStamp;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Finds the store's files of entries and their stamps, cheaply enough to do on every call. It follows no link. Not thread-safe. */
final class FileScanner implements EntryStore.Scanner {
    private static final int LARGE_FOLDER = 32;
    private static final long TRUST_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long RECENT_NANOS = TimeUnit.DAYS.toNanos(2);

    private record Folder(FileStamp stamp, long listedAt, Map<String, FileStamp> files, List<String> recent) {}

    private final StoreFiles store;
    private final Map<String, Folder> largeFolders = new HashMap<>();
    private final Map<String, Boolean> holdsEntries = new HashMap<>();

    FileScanner(StoreFiles store) {
        this.store = store;
    }

    @Override
    public Map<String, FileStamp> scan() throws IOException {
        Map<String, FileStamp> files = new HashMap<>();
        for (String top : List.of("global", "workspaces", Partition.LOCAL + "workspaces")) {
            Path folder = store.locate(top);
            if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                scan(top, folder, FileStamp.MISSING, files);
            }
        }
        return files;
    }

    private void scan(String name, Path folder, FileStamp stamp, Map<String, FileStamp> files) throws IOException {
        // Years of episodes: only recent files that are not full are appended to. Any other write of ours changes the
        // folder's stamp.
        Folder known = largeFolders.get(name);
        if (known != null && known.stamp().equals(stamp) && System.nanoTime() - known.listedAt() < TRUST_NANOS) {
            files.putAll(known.files());
            for (String path : known.recent()) {
                files.put(path, FileStamp.of(store.locate(path)));
            }
            return;
        }
        Map<String, FileStamp> own = new HashMap<>();
        boolean flat = true;
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Path child : children) {
                String path = name + "/" + child.getFileName();
                try {
                    BasicFileAttributes attributes =
                            Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                    if (attributes.isDirectory() && !path.equals("global/tasks")) {
                        flat = false;
                        scan(path, child, FileStamp.of(attributes), files);
                    } else if (attributes.isRegularFile()
                            && holdsEntries.computeIfAbsent(
                                    path,
                                    key -> !key.contains("/.")
                                            && EntryLocation.parse(key).isPresent())) {
                        own.put(path, FileStamp.of(attributes));
                    }
                } catch (NoSuchFileException justRemoved) {
                    // It is left out, as it would have been a moment later.
                }
            }
        }
        files.putAll(own);
        if (flat && own.size() > LARGE_FOLDER && name.contains("/episodic")) {
            long newest = own.values().stream()
                    .mapToLong(FileStamp::modifiedNanos)
                    .max()
                    .orElseThrow();
            List<String> recent = own.entrySet().stream()
                    .filter(file -> newest - file.getValue().modifiedNanos() < RECENT_NANOS
                            && file.getValue().size() < LocationNames.FULL_BYTES)
                    .map(Map.Entry::getKey)
                    .toList();
            largeFolders.put(name, new Folder(stamp, System.nanoTime(), own, recent));
        }
    }
}
