package dev.gearloop.memory.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.markdown.Block;
import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.FileStamp;
import dev.gearloop.support.IoSupplier;
import dev.gearloop.support.JsonStateFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The files of entries. Reading needs no lock; every write takes the memory root's. */
public final class StoreFiles {
    public static final long MAX_FILE_BYTES = 16L * 1024 * 1024;
    // Bounds the cost of rereading, rewriting and committing a file, however large the store grows.
    private static final int ROLL_BYTES = 256 * 1024;
    private static final int HEAD_BYTES = 64;

    /** Entries that went to the end of a file. */
    public record Appended(EntryLocation file, FileStamp before, FileStamp after, List<Entry> entries) {}

    record Machine(String id) {}

    private final PluginContext context;
    private final Path localRoot;
    private final IoSupplier<?> beforeWrite;
    private final Map<String, Integer> lastPart = new ConcurrentHashMap<>();
    private volatile @Nullable String machine;
    // The host's lock is reentrant too, but asks the file system each time.
    private volatile @Nullable Thread holder;

    public StoreFiles(PluginContext context, IoSupplier<?> beforeWrite) {
        this.context = context;
        this.beforeWrite = beforeWrite;
        localRoot = context.dataFolder();
    }

    public Path root() {
        return context.memoryRoot();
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
            return new MemoryFile(
                    "", List.of(), List.of(), Optional.of("it is larger than the limit of 16 MB; split it"), false);
        }
        return MemoryFile.parse(
                stamp.equals(FileStamp.MISSING) ? new byte[0] : DurableFiles.read(file), path, stamp.modifiedAt());
    }

    /** Changes a file in place, and creates it if need be. */
    public void rewrite(String path, String title, UnaryOperator<MemoryFile> change) throws IOException {
        locked(() -> {
            beforeWrite.get();
            MemoryFile before = Files.exists(resolve(path)) ? usable(path, read(path)) : MemoryFile.titled(title);
            DurableFiles.replaceUnderLock(resolve(path), change.apply(before).render());
            return path;
        });
    }

    /** Appends entries, and returns once they are on disk. */
    public List<Appended> append(Partition partition, Layer layer, List<Entry> entries) throws IOException {
        return locked(() -> {
            beforeWrite.get();
            String stem = stem(partition, layer);
            List<Appended> appended = new ArrayList<>();
            Deque<Entry> left = new ArrayDeque<>(entries);
            for (int part = lastPart.getOrDefault(stem, 1); !left.isEmpty(); part++) {
                EntryLocation file = new EntryLocation(stem + (part == 1 ? "" : "-" + part) + ".md", partition, layer);
                FileStamp before = FileStamp.of(locate(file.path()));
                if (before.size() < ROLL_BYTES) {
                    appended.add(fill(file, before, left));
                    lastPart.put(stem, part);
                }
            }
            return appended;
        });
    }

    private Appended fill(EntryLocation path, FileStamp before, Deque<Entry> left) throws IOException {
        Path file = resolve(path.path());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(
                before.size() == 0
                        ? MemoryFile.titled(path.layer().title()).render()
                        : lead(path.path(), file).getBytes(UTF_8));
        List<Entry> taken = new ArrayList<>();
        do {
            taken.add(left.peek());
            bytes.write(Block.of(left.pop()).raw().getBytes(UTF_8));
        } while (!left.isEmpty() && before.size() + bytes.size() < ROLL_BYTES);
        DurableFiles.append(file, bytes.toByteArray());
        return new Appended(path, before, FileStamp.of(file), taken);
    }

    /** Returns what must come before an entry at the end of a file. Its usual first and last bytes spare reading it. */
    private String lead(String path, Path file) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            byte[] head = new byte[HEAD_BYTES];
            boolean ours = new String(head, 0, Math.max(0, in.read(head)), UTF_8).startsWith("<!-- gearloop-memory 1 ");
            in.seek(in.length() - 1);
            boolean finished = in.read() == '\n';
            if (ours && finished) {
                return "";
            }
            return (usable(path, read(path)).torn() ? MemoryFile.CUT_OFF : "") + (finished ? "" : "\n");
        }
    }

    private MemoryFile usable(String path, MemoryFile file) throws IOException {
        if (file.refusal().isPresent()) {
            throw new IOException(locate(path) + " is left as it is, because "
                    + file.refusal().get());
        }
        return file;
    }

    private String stem(Partition partition, Layer layer) throws IOException {
        if (layer != Layer.EPISODIC) {
            return partition.folder() + "/" + layer.label();
        }
        if (machine == null) {
            machine = new JsonStateFile<>(context, "machine", Machine.class, new Machine(""))
                    .update(known ->
                            known.id().isEmpty() ? new Machine(Ids.random().substring(0, 6)) : known)
                    .id();
        }
        LocalDate today = LocalDate.now(context.clock());
        return partition.folder() + "/episodic/" + today.getYear() + "/" + today + "-" + machine;
    }
}
