package dev.gearloop.memory.learn;

import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.LuceneSearcher;
import dev.gearloop.memory.search.KeywordSearch;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.support.JsonStateFile;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.lucene.search.Query;

/** Walks through the older facts and procedures, a few each time, and has those that overlap merged. */
public record OverlapMerger(Memory memory) {
    private static final Duration OLD = Duration.ofDays(7);
    private static final int PER_PASS = 30;
    private static final int MAX_KNOWN = 40;

    record Cursor(int offset) {}

    public Map<String, Integer> run() throws IOException {
        JsonStateFile<Cursor> cursor = new JsonStateFile<>(memory.context(), "refresh", Cursor.class, new Cursor(0));
        int offset = cursor.read().offset();
        Query old = Fields.all(
                Fields.Mark.CURATED.query(),
                Fields.between(Instant.EPOCH, memory.now().minus(OLD)));
        List<StoredEntry> window =
                memory.index().read(view -> view.highest(view.current(old), Fields.AT, offset + PER_PASS)).stream()
                        .skip(offset)
                        .toList();
        cursor.update(was -> new Cursor(window.size() < PER_PASS ? 0 : offset + PER_PASS));
        int written = 0;
        for (Map.Entry<Partition, List<StoredEntry>> group : window.stream()
                .collect(Collectors.groupingBy(StoredEntry::partition))
                .entrySet()) {
            List<StoredEntry> overlapping =
                    memory.index().read(view -> overlapping(view, group.getKey(), group.getValue()));
            written += overlapping.isEmpty()
                    ? 0
                    : new FactExtraction(memory, group.getKey(), false, List.of(), overlapping).learn();
        }
        return Map.of("revisited", window.size(), "written", written);
    }

    private static List<StoredEntry> overlapping(LuceneSearcher view, Partition partition, List<StoredEntry> entries)
            throws IOException {
        Set<StoredEntry> overlapping = new LinkedHashSet<>();
        for (StoredEntry stored : entries) {
            List<StoredEntry> similar =
                    KeywordSearch.similar(view, stored.entry().text(), FactExtraction.reach(view, partition, false), 4);
            if (similar.size() > 1 && overlapping.size() < MAX_KNOWN) {
                overlapping.addAll(similar);
            }
        }
        return List.copyOf(overlapping);
    }
}
