package dev.gearloop.memory.learn;

import static java.util.stream.Collectors.groupingBy;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Provenance;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.JsonStateFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Walks through the older facts and procedures, a few each time, and has those that overlap merged. */
public final class OverlapMerger {
    private static final Duration OLD = Duration.ofDays(7);
    private static final int PER_PASS = 30;
    private static final int MAX_KNOWN = 40;

    private static final int MAX_GROUP = 4;

    private final PluginContext context;
    private final Workspaces workspaces;
    private final FactExtraction extraction;
    private final EntryRetriever retriever;

    public OverlapMerger(
            PluginContext context, Workspaces workspaces, FactExtraction extraction, EntryRetriever retriever) {
        this.workspaces = workspaces;
        this.context = context;
        this.extraction = extraction;
        this.retriever = retriever;
    }

    record Cursor(int offset) {}

    public Map<String, Integer> run() throws IOException {
        JsonStateFile<Cursor> cursor = StateFiles.of(context, "refresh", Cursor.class, new Cursor(0));
        int offset = cursor.read().offset();
        Instant newest = context.clock().instant().minus(OLD);
        EntryFilter old = EntryFilter.Flag.CURATED
                .and(new EntryFilter.Between(Instant.EPOCH, newest))
                .current();
        List<StoredEntry> window = retriever.read(searcher -> searcher.newest(old, offset + PER_PASS)).stream()
                .skip(offset)
                .toList();
        cursor.update(was -> new Cursor(window.size() < PER_PASS ? 0 : offset + PER_PASS));
        int written = 0;
        Map<Partition, List<StoredEntry>> byPartition = window.stream().collect(groupingBy(StoredEntry::partition));
        for (Map.Entry<Partition, List<StoredEntry>> group : byPartition.entrySet()) {
            LearningScope scope = LearningScope.only(group.getKey());
            List<StoredEntry> overlapping = retriever.read(searcher -> overlapping(searcher, scope, group.getValue()));
            if (!overlapping.isEmpty() && mayRewrite(group.getKey())) {
                written += extraction.learn(scope, List.of(), overlapping);
            }
        }
        return Map.of("revisited", window.size(), "written", written);
    }

    /** Entries from before a rule must neither go to a model if it is off, nor be synced again if it is local. */
    private boolean mayRewrite(Partition partition) throws IOException {
        for (Path folder : workspaces.foldersOf(partition)) {
            Access access = workspaces.ofEarlier(Provenance.of(folder));
            boolean becameLocal = !partition.local() && access.workspace().equals(Partition.local(partition.key()));
            if (access.off() || becameLocal) {
                return false;
            }
        }
        return true;
    }

    private static List<StoredEntry> overlapping(EntrySearcher searcher, LearningScope scope, List<StoredEntry> entries)
            throws IOException {
        Set<StoredEntry> overlapping = new LinkedHashSet<>();
        for (StoredEntry stored : entries) {
            List<StoredEntry> similar =
                    searcher.similar(EntryQuery.byRarestTerms(stored.entry().text(), MAX_GROUP), scope.facts());
            // An entry is always similar to itself.
            if (similar.size() > 1 && overlapping.size() < MAX_KNOWN) {
                overlapping.addAll(similar);
            }
        }
        return List.copyOf(overlapping);
    }
}
