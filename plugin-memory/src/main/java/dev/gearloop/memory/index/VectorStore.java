package dev.gearloop.memory.index;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.retrieval.EntryVectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Writes the {@link VectorFolder} of each model. */
final class VectorStore implements EntryVectors {
    /** What the store must know of the index. */
    interface Index {
        /** Returns those of some keys that have no vector of a model. */
        Set<Long> withoutVector(String model, Set<Long> keys) throws IOException;

        /** Returns the sorted keys of all entries, and lets go of any mapped vectors, so that they can be deleted. */
        long[] keysInUse() throws IOException;
    }

    private static final int ROWS_PER_WRITE = 4_096;
    private static final List<String> UNRELATED_TEXTS = List.of(
            "The ferry leaves at dawn if the fog lifts.",
            "Whisk two eggs with the sugar.",
            "Which tax form is due in spring?",
            "A violin has four strings.",
            "My knee hurts after the marathon.",
            "Glaciers carve deep valleys.",
            "The jury found him not guilty.",
            "Sort the array before searching it.",
            "She painted the kitchen yellow.",
            "Bees dance to show where flowers are.",
            "Interest rates rose again.",
            "Who built the pyramids?",
            "The goalkeeper saved a penalty.",
            "Replace the printer's toner.",
            "Comets have tails of dust and ice.",
            "Our meeting was postponed.");

    private final PluginContext context;
    private final Path root;
    private final Index index;

    VectorStore(PluginContext context, Index index) {
        this.context = context;
        this.index = index;
        root = context.dataFolder().resolve("vectors");
    }

    VectorFolder folderOf(String model) {
        return new VectorFolder(root.resolve(Ids.derived(model)));
    }

    @Override
    public EntryVectors.Writer writer(String model, Encoder encoder) throws IOException {
        VectorFolder folder = folderOf(model);
        VectorFolder.Header header;
        try (PathLock ignored = context.lockOnThisMachine(root)) {
            Optional<VectorFolder.Header> existing = folder.header();
            header = existing.isPresent() ? existing.get() : begin(folder, encoder);
            if (!index.withoutVector(model, Set.of(SmallTalkAxis.KEY)).isEmpty()) {
                addSmallTalkAxis(folder, header, encoder);
            }
        }
        return entries -> {
            // The lock is held while the model works, so that two processes take turns rather than do the same work.
            try (PathLock ignored = context.lockOnThisMachine(root)) {
                return folder.header().equals(Optional.of(header))
                        && append(folder, header, textsWithoutVector(model, entries), encoder);
            }
        };
    }

    @Override
    public int removeUnused() throws IOException {
        if (folders().isEmpty()) {
            return 0;
        }
        try (PathLock ignored = context.lockOnThisMachine(root)) {
            long[] keys = index.keysInUse();
            int removed = 0;
            for (VectorFolder folder : folders()) {
                Optional<VectorFolder.Header> header = folder.header();
                if (header.isPresent()) {
                    removed += retain(folder, header.get(), keys);
                } else {
                    PathUtils.deleteDirectory(folder.path());
                }
            }
            return removed;
        }
    }

    @Override
    public void keepOnly(String model) throws IOException {
        try (PathLock ignored = context.lockOnThisMachine(root)) {
            for (VectorFolder folder : folders()) {
                if (!folder.equals(folderOf(model))) {
                    PathUtils.deleteDirectory(folder.path());
                }
            }
        }
    }

    private static VectorFolder.Header begin(VectorFolder folder, Encoder encoder) throws IOException {
        VectorFolder.Header header =
                new VectorFolder.Header(Ids.random(), Vector.centreOf(encoder.encode(UNRELATED_TEXTS)));
        folder.switchTo(header);
        return header;
    }

    private static void addSmallTalkAxis(VectorFolder folder, VectorFolder.Header header, Encoder encoder)
            throws IOException {
        Vector axis = SmallTalkAxis.of(encoder);
        // If another model now has this name, the first batch of entries will show it.
        if (axis.values().length == header.dimensions()) {
            folder.append(header, List.of(new VectorFolder.Row(SmallTalkAxis.KEY, axis)));
        }
    }

    private Map<Long, String> textsWithoutVector(String model, List<Entry> entries) throws IOException {
        Map<Long, String> texts = new LinkedHashMap<>();
        entries.forEach(entry -> texts.put(Fields.vectorKey(entry), entry.embeddedText()));
        texts.keySet().retainAll(index.withoutVector(model, texts.keySet()));
        return texts;
    }

    private static boolean append(
            VectorFolder folder, VectorFolder.Header header, Map<Long, String> texts, Encoder encoder)
            throws IOException {
        if (texts.isEmpty()) {
            return true;
        }
        Iterator<Long> keys = texts.keySet().iterator();
        List<VectorFolder.Row> rows = new ArrayList<>();
        for (float[] output : encoder.encode(List.copyOf(texts.values()))) {
            if (output.length != header.dimensions()) {
                // Another model now has this name.
                begin(folder, encoder);
                return false;
            }
            rows.add(new VectorFolder.Row(keys.next(), Vector.of(output, header.centre())));
        }
        folder.append(header, rows);
        return true;
    }

    /** Starts a new generation even if it removes nothing: a writer may hold an erased entry that it has yet to embed. */
    private static int retain(VectorFolder folder, VectorFolder.Header header, long[] keys) throws IOException {
        VectorFolder.Header next = header.nextGeneration();
        int before = folder.rowCount(header);
        try (VectorReader reader = new VectorReader(folder, header)) {
            reader.catchUp();
            List<VectorFolder.Row> rows = new ArrayList<>();
            for (int row = 0; row < reader.rows().size(); row++) {
                long key = reader.rows().keyOf(row);
                if (key == SmallTalkAxis.KEY || Arrays.binarySearch(keys, key) >= 0) {
                    reader.vector(row).ifPresent(vector -> rows.add(new VectorFolder.Row(key, vector)));
                }
                if (rows.size() == ROWS_PER_WRITE || row + 1 == reader.rows().size()) {
                    folder.append(next, rows);
                    rows.clear();
                }
            }
        }
        folder.switchTo(next);
        return before - folder.rowCount(next);
    }

    private List<VectorFolder> folders() throws IOException {
        if (!Files.isDirectory(root)) {
            return List.of();
        }
        try (Stream<Path> folders = Files.list(root)) {
            return folders.filter(Files::isDirectory).map(VectorFolder::new).toList();
        }
    }
}
