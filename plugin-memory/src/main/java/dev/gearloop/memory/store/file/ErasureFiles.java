package dev.gearloop.memory.store.file;

import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.store.ErasureStore;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.FileCache;
import dev.gearloop.support.VersionedJson;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;

/** Marks in a folder, a file each, so that two machines never write the same one. */
public final class ErasureFiles implements ErasureStore {
    /** Release 0.1.0 commits and syncs the JSON files there as it does any others. */
    public static final String SYNCED = "global/erased";

    static final String LOCAL = Partition.LOCAL + "erased";

    private final FileCache<ErasureMark> cache = new FileCache<>();

    private final StoreFiles files;
    private final String folder;

    ErasureFiles(StoreFiles files, String folder) {
        this.files = files;
        this.folder = folder;
    }

    /** Reads a mark's file, wherever it comes from. */
    public static ErasureMark parse(String path, byte[] content) throws IOException {
        try {
            return VersionedJson.decode(Path.of(path), content, ErasureMark.class);
        } catch (JacksonException e) {
            throw new IOException(path + ", which records an erasure, is damaged; restore it with git", e);
        }
    }

    public static boolean isSyncedMark(String path) {
        return path.matches(SYNCED + "/\\w+\\.json");
    }

    @Override
    public List<ErasureMark> marks() throws IOException {
        List<ErasureMark> marks = new ArrayList<>();
        if (Files.isDirectory(files.resolve(folder))) {
            try (DirectoryStream<Path> found = Files.newDirectoryStream(
                    files.resolve(folder), file -> file.getFileName().toString().matches("\\w+\\.json"))) {
                for (Path file : found) {
                    marks.add(cache.get(file, () -> parse(file.toString(), DurableFiles.read(file))));
                }
            }
        }
        return marks;
    }

    @Override
    public void add(ErasureMark mark) throws IOException {
        byte[] content = VersionedJson.encode(mark);
        if (content.length > StoreFiles.MAX_FILE_BYTES) {
            throw new IOException("One erasure can take about a million entries, and this one has more");
        }
        files.write(() -> {
            DurableFiles.replaceUnderLock(files.resolve(folder + "/" + mark.name() + ".json"), content);
            return mark;
        });
    }
}
