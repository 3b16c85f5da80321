package dev.gearloop.memory.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.markdown.Block;
import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.LocationNames;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.FileStamp;
import dev.gearloop.support.JsonStateFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Adds entries to the end of a layer's last file, and starts another file when that one is full. */
final class EntryAppender {

    private static final int HEAD_BYTES = 64;

    record Machine(String id) {}

    private final Map<String, Integer> lastPart = new ConcurrentHashMap<>();
    private volatile @Nullable String machineId;

    private final PluginContext context;
    private final StoreFiles files;

    EntryAppender(PluginContext context, StoreFiles files) {
        this.context = context;
        this.files = files;
    }

    /** The caller holds the store's lock. */
    List<EntryStore.Appended> append(Partition partition, Layer layer, List<Entry> entries) throws IOException {
        // A file for each machine, so that two never append episodes to the same one.
        String stem = LocationNames.stem(partition, layer, LocalDate.now(context.clock()), this::machineId);
        List<EntryStore.Appended> appended = new ArrayList<>();
        Deque<Entry> left = new ArrayDeque<>(entries);
        for (int part = lastPart.getOrDefault(stem, 1); !left.isEmpty(); part++) {
            EntryLocation location = new EntryLocation(LocationNames.path(stem, part), partition, layer);
            FileStamp before = FileStamp.of(files.locate(location.path()));
            if (before.size() < LocationNames.FULL_BYTES) {
                appended.add(fill(location, before, left));
                lastPart.put(stem, part);
            }
        }
        return appended;
    }

    private EntryStore.Appended fill(EntryLocation location, FileStamp before, Deque<Entry> left) throws IOException {
        Path file = files.resolve(location.path());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(
                before.size() == 0
                        ? MemoryFile.titled(location.layer().title()).render()
                        : separator(location.path(), file).getBytes(UTF_8));
        List<Entry> taken = new ArrayList<>();
        do {
            taken.add(left.peek());
            bytes.write(Block.of(left.pop()).raw().getBytes(UTF_8));
        } while (!left.isEmpty() && before.size() + bytes.size() < LocationNames.FULL_BYTES);
        DurableFiles.append(file, bytes.toByteArray());
        return new EntryStore.Appended(location, before, FileStamp.of(file), taken);
    }

    /** Returns what must come before an entry at the end of a file. Its usual first and last bytes spare reading it. */
    private String separator(String path, Path file) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            byte[] head = new byte[HEAD_BYTES];
            boolean ours = new String(head, 0, Math.max(0, in.read(head)), UTF_8).startsWith("<!-- gearloop-memory 1 ");
            in.seek(in.length() - 1);
            boolean finished = in.read() == '\n';
            if (ours && finished) {
                return "";
            }
            return (files.readWritable(path).torn() ? MemoryFile.CUT_OFF : "") + (finished ? "" : "\n");
        }
    }

    private String machineId() throws IOException {
        if (machineId == null) {
            JsonStateFile<Machine> state = StateFiles.of(context, "machine", Machine.class, new Machine(""));
            machineId = state.update(known ->
                            known.id().isEmpty() ? new Machine(Ids.random().substring(0, 6)) : known)
                    .id();
        }
        return machineId;
    }
}
