package dev.gearloop.memory.learn;

import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.View;
import dev.gearloop.memory.search.Search;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.store.Place;
import dev.gearloop.memory.store.Stored;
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
public record Refresh(Memory memory) {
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
        List<Stored> window =
                memory.index().read(view -> view.highest(view.current(old), Fields.AT, offset + PER_PASS)).stream()
                        .skip(offset)
                        .toList();
        cursor.update(was -> new Cursor(window.size() < PER_PASS ? 0 : offset + PER_PASS));
        int written = 0;
        for (Map.Entry<Place, List<Stored>> group :
                window.stream().collect(Collectors.groupingBy(Stored::place)).entrySet()) {
            List<Stored> overlapping = memory.index().read(view -> overlapping(view, group.getKey(), group.getValue()));
            written += overlapping.isEmpty()
                    ? 0
                    : new Lesson(memory, group.getKey(), false, List.of(), overlapping).learn();
        }
        return Map.of("revisited", window.size(), "written", written);
    }

    private static List<Stored> overlapping(View view, Place place, List<Stored> entries) throws IOException {
        Set<Stored> overlapping = new LinkedHashSet<>();
        for (Stored stored : entries) {
            List<Stored> similar = Search.similar(view, stored.entry().text(), Lesson.reach(view, place, false), 4);
            if (similar.size() > 1 && overlapping.size() < MAX_KNOWN) {
                overlapping.addAll(similar);
            }
        }
        return List.copyOf(overlapping);
    }
}
