package dev.gearloop.memory.exporter;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.ErasureStore;
import dev.gearloop.memory.store.WorkspaceStore;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Scope;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Writes entries as JSON Lines that import back whole. */
public final class Exporter {
    public static final String VERSION_FIELD = "gearloop";
    public static final int VERSION = 1;
    private static final int IDS_PER_LINE = 10_000;

    private final EntryStore store;
    private final EntryRetriever retriever;

    public Exporter(EntryStore store, EntryRetriever retriever) {
        this.store = store;
        this.retriever = retriever;
    }

    record Line(
            int gearloop,
            String id,
            Instant at,
            Layer layer,
            String workspace,
            String workspaceName,
            boolean local,
            String text,
            Map<String, String> attributes) {}

    /** A line that is no entry: the keys that a workspace is linked to. */
    record Links(int gearloop, String workspace, String workspaceName, boolean local, List<String> linkedTo) {}

    /** A line that is no entry: ids and digests of what was erased, so that no import brings it back. */
    record Erased(int gearloop, boolean local, List<String> erased) {}

    /** How much an export holds. */
    public enum Extent {
        /** Leaves out what is forgotten, with the versions that it replaced. */
        CURRENT,
        /** All that a move to another store needs. */
        EVERYTHING
    }

    /** What was written, and what was left out that the caller might expect. */
    public record Report(String path, int exported, List<String> problems) {}

    public Report export(Access access, Scope scope, Extent extent, Path file) throws IOException {
        access.requireWriter();
        access.requireUnconfined();
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new ToolException("exists", file + " exists; name a new file");
        }
        List<EntryLocation> locations = retriever.read(EntrySearcher::locations);
        List<String> problems = new ArrayList<>(retriever.read(searcher -> searcher.problems(access::reaches)));
        if (scope == Scope.ALL && locations.stream().anyMatch(location -> !access.reaches(location.partition()))) {
            problems.add("Other local workspaces are left out; export each from its own folder");
        }
        Set<String> leftOut = extent == Extent.EVERYTHING ? new HashSet<>() : retriever.read(Exporter::forgotten);
        AtomicInteger count = new AtomicInteger();
        DurableFiles.create(file, out -> {
            for (EntryLocation location : locations) {
                if (isIn(access, scope, location.partition())) {
                    count.addAndGet(write(location, leftOut, out));
                }
            }
            if (extent == Extent.EVERYTHING) {
                writeLinks(partitions(access, scope, locations), out);
                writeErased(/* local= */ false, store.syncedErasures(), out);
                writeErased(/* local= */ true, store.localErasures(), out);
            }
        });
        return new Report(file.toString(), count.get(), problems);
    }

    /** Writes a location's entries, and adds their ids to {@code leftOut}, so that a second copy is not written. */
    private int write(EntryLocation location, Set<String> leftOut, OutputStream out) throws IOException {
        Partition partition = location.partition();
        String name = store.workspaces().name(partition);
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        int count = 0;
        for (Entry entry : store.read(location).entries()) {
            if (leftOut.add(entry.id())) {
                Line line = new Line(
                        VERSION,
                        entry.id(),
                        entry.at(),
                        location.layer(),
                        partition.key(),
                        name,
                        partition.local(),
                        entry.text(),
                        new TreeMap<>(entry.attributes()));
                writeLine(line, lines);
                count++;
            }
        }
        lines.writeTo(out);
        return count;
    }

    // The session's own workspace may have links and no entries.
    private static List<Partition> partitions(Access access, Scope scope, List<EntryLocation> locations) {
        return Stream.concat(Stream.of(access.workspace()), locations.stream().map(EntryLocation::partition))
                .filter(partition -> isIn(access, scope, partition))
                .distinct()
                .toList();
    }

    private void writeLinks(List<Partition> partitions, OutputStream out) throws IOException {
        WorkspaceStore workspaces = store.workspaces();
        Set<Partition> seen = new HashSet<>(partitions);
        for (Deque<Partition> open = new ArrayDeque<>(partitions); !open.isEmpty(); ) {
            Partition partition = open.pop();
            List<String> links = workspaces.links(partition);
            if (!links.isEmpty()) {
                writeLine(
                        new Links(VERSION, partition.key(), workspaces.name(partition), partition.local(), links), out);
            }
            links.stream().map(Partition::synced).filter(seen::add).forEach(open::add);
        }
    }

    private static void writeErased(boolean local, ErasureStore erasures, OutputStream out) throws IOException {
        List<String> ids = erasures.erasedIds().stream().sorted().toList();
        for (int from = 0; from < ids.size(); from += IDS_PER_LINE) {
            writeLine(new Erased(VERSION, local, ids.subList(from, Math.min(ids.size(), from + IDS_PER_LINE))), out);
        }
    }

    private static void writeLine(Object line, OutputStream out) throws IOException {
        out.write(Json.MAPPER.writeValueAsBytes(line));
        out.write('\n');
    }

    private static boolean isIn(Access access, Scope scope, Partition partition) {
        return switch (scope) {
            case ALL -> access.reaches(partition);
            case GLOBAL -> partition.isGlobal();
            case WORKSPACE -> access.keys().contains(partition.key());
        };
    }

    private static Set<String> forgotten(EntrySearcher searcher) throws IOException {
        Set<String> ids = new HashSet<>();
        Deque<StoredEntry> toVisit = new ArrayDeque<>(searcher.list(EntryFilter.Flag.FORGOTTEN));
        while (!toVisit.isEmpty()) {
            StoredEntry stored = toVisit.pop();
            if (ids.add(stored.id())) {
                for (String earlier : stored.entry().ids(Entry.SUPERSEDES)) {
                    toVisit.addAll(searcher.list(EntryFilter.id(earlier)));
                }
            }
        }
        return ids;
    }
}
