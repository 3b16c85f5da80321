package dev.gearloop.memory.store.file;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.FileStamp;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The store's folders, its lock, and its files as whole documents. Reading needs no lock. */
public final class StoreFiles {
    public static final long MAX_FILE_BYTES = 16L * 1024 * 1024;

    private final PluginContext context;
    private final Path root;
    private final Path localRoot;
    private final IoSupplier<?> beforeWrite;
    // The host's lock is reentrant too, but asks the file system each time.
    private volatile @Nullable Thread holder;

    public StoreFiles(PluginContext context, IoSupplier<?> beforeWrite) {
        this(context, context.memoryRoot(), beforeWrite);
    }

    private StoreFiles(PluginContext context, Path root, IoSupplier<?> beforeWrite) {
        this.context = context;
        this.root = root;
        this.beforeWrite = beforeWrite;
        localRoot = context.dataFolder();
    }

    /** Returns the files of the local workspaces alone. The root is a folder that is never made, and only names the lock. */
    public static StoreFiles localOnly(PluginContext context) {
        return new StoreFiles(context, context.dataFolder().resolve("store"), context::dataFolder);
    }

    public Path root() {
        return root;
    }

    public <T> T locked(IoSupplier<T> work) throws IOException {
        if (Thread.currentThread().equals(holder)) {
            return work.get();
        }
        try (PathLock ignored = context.lock(root())) {
            holder = Thread.currentThread();
            try {
                return work.get();
            } finally {
                holder = null;
            }
        }
    }

    public Path locate(String path) {
        return (path.startsWith(Partition.LOCAL) ? localRoot : root()).resolve(path);
    }

    /** Returns a file of the store, refusing a path that could lead outside it. */
    public Path resolve(String path) throws IOException {
        Path file = path.startsWith(Partition.LOCAL) ? localRoot : root();
        for (String name : path.split("/")) {
            file = file.resolve(name);
            if (name.equals("..") || name.contains("\\") || Files.isSymbolicLink(file)) {
                throw new IOException(
                        file
                                + " is a link or leads outside the store, so it is not used; replace it with a plain file or folder");
            }
        }
        return file;
    }

    /** Reads a file. One that is missing has no entries. */
    public MemoryFile read(String path) throws IOException {
        Path file = resolve(path);
        FileStamp stamp = FileStamp.of(file);
        if (stamp.size() > MAX_FILE_BYTES) {
            return MemoryFile.refused("it is larger than the limit of 16 MB; split it");
        }
        return MemoryFile.parse(
                stamp.equals(FileStamp.MISSING) ? new byte[0] : DurableFiles.read(file), path, stamp.modifiedAt());
    }

    /** Changes a file in place, and creates it if need be. */
    public void rewrite(String path, String title, UnaryOperator<MemoryFile> change) throws IOException {
        write(() -> {
            MemoryFile before = Files.exists(resolve(path)) ? readWritable(path) : MemoryFile.titled(title);
            DurableFiles.replaceUnderLock(resolve(path), change.apply(before).render());
            return path;
        });
    }

    /** Runs a write under the lock, once the store is ready for it. */
    <T> T write(IoSupplier<T> work) throws IOException {
        return locked(() -> {
            beforeWrite.get();
            return work.get();
        });
    }

    /** Reads a file that is about to be changed, and refuses one that a change would damage. */
    public MemoryFile readWritable(String path) throws IOException {
        MemoryFile file = read(path);
        if (file.refusal().isPresent()) {
            throw new IOException(locate(path) + " is left as it is, because "
                    + file.refusal().get());
        }
        return file;
    }
}
