package dev.gearloop.memory.search;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.LuceneSearcher;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** An entry with its earlier and later versions, the episodes that it came from, and those around it. */
public record EntryHistory(
        StoredEntry stored,
        boolean superseded,
        List<StoredEntry> history,
        List<StoredEntry> sources,
        List<StoredEntry> neighbours) {
    private static final int MAX_VERSIONS = 50;
    private static final int NEIGHBOURS_EACH_SIDE = 2;

    public static EntryHistory of(Memory memory, Access access, String id) throws IOException {
        List<StoredEntry> copies = memory.find(access, id);
        StoredEntry stored = copies.stream()
                .filter(copy -> copy.entry().has(Entry.FORGOTTEN))
                .findFirst()
                .orElse(copies.get(0));
        List<Entry> around = stored.layer() != Layer.EPISODIC
                ? List.of()
                : memory.store().read(stored.location().path()).entries().stream()
                        .filter(other ->
                                other.get(Entry.SESSION).equals(stored.entry().get(Entry.SESSION)))
                        .toList();
        int position = around.stream().map(Entry::id).toList().indexOf(stored.id());
        return memory.index().read(view -> {
            Predicate<StoredEntry> shown = other -> access.reaches(other.partition())
                    && !other.id().equals(stored.id())
                    && !other.entry().has(Entry.FORGOTTEN);
            List<StoredEntry> sources = new ArrayList<>();
            for (String source : stored.entry().ids(Entry.FROM)) {
                view.byId(source).stream().filter(shown).limit(1).forEach(sources::add);
            }
            List<StoredEntry> neighbours = around
                    .subList(
                            Math.max(0, position - NEIGHBOURS_EACH_SIDE),
                            Math.min(around.size(), position + NEIGHBOURS_EACH_SIDE + 1))
                    .stream()
                    .map(other -> new StoredEntry(other, stored.location()))
                    .filter(shown)
                    .toList();
            return new EntryHistory(
                    stored,
                    view.has(Fields.Tag.SUPERSEDES, stored.id()),
                    versions(view, stored).stream().filter(shown).toList(),
                    sources,
                    neighbours);
        });
    }

    /** Returns an entry or, if it was corrected, its latest version. */
    public static StoredEntry latest(Memory memory, Access access, String id) throws IOException {
        StoredEntry named = memory.find(access, id).get(0);
        return memory.index()
                .read(view -> !view.isHidden(named.id())
                        ? named
                        : versions(view, named).stream()
                                .filter(version -> !view.isHidden(version.id()) && access.reaches(version.partition()))
                                .reduce((earlier, later) -> later)
                                .orElse(named));
    }

    private static List<StoredEntry> versions(LuceneSearcher view, StoredEntry stored) throws IOException {
        Map<String, StoredEntry> found = new HashMap<>();
        for (Deque<StoredEntry> open = new ArrayDeque<>(List.of(stored));
                !open.isEmpty() && found.size() < MAX_VERSIONS; ) {
            StoredEntry next = open.pop();
            if (found.putIfAbsent(next.id(), next) == null) {
                open.addAll(view.all(Fields.Tag.SUPERSEDES.is(next.id())));
                for (String earlier : next.entry().ids(Entry.SUPERSEDES)) {
                    open.addAll(view.byId(earlier));
                }
            }
        }
        return found.values().stream()
                .sorted(Comparator.comparing(version -> version.entry().at()))
                .toList();
    }
}
