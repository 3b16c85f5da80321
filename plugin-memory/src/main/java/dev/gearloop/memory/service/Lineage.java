package dev.gearloop.memory.service;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.View;
import dev.gearloop.memory.store.Stored;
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
public record Lineage(
        Stored stored, boolean superseded, List<Stored> history, List<Stored> sources, List<Stored> neighbours) {
    private static final int MAX_VERSIONS = 50;
    private static final int NEIGHBOURS_EACH_SIDE = 2;

    public static Lineage of(Memory memory, Access access, String id) throws IOException {
        List<Stored> copies = memory.find(access, id);
        Stored stored = copies.stream()
                .filter(copy -> copy.entry().has(Entry.FORGOTTEN))
                .findFirst()
                .orElse(copies.get(0));
        List<Entry> around = stored.layer() != Layer.EPISODIC
                ? List.of()
                : memory.store().read(stored.file().path()).entries().stream()
                        .filter(other ->
                                other.get(Entry.SESSION).equals(stored.entry().get(Entry.SESSION)))
                        .toList();
        int position = around.stream().map(Entry::id).toList().indexOf(stored.id());
        return memory.index().read(view -> {
            Predicate<Stored> shown = other -> access.reaches(other.place())
                    && !other.id().equals(stored.id())
                    && !other.entry().has(Entry.FORGOTTEN);
            List<Stored> sources = new ArrayList<>();
            for (String source : stored.entry().ids(Entry.FROM)) {
                view.byId(source).stream().filter(shown).limit(1).forEach(sources::add);
            }
            List<Stored> neighbours = around
                    .subList(
                            Math.max(0, position - NEIGHBOURS_EACH_SIDE),
                            Math.min(around.size(), position + NEIGHBOURS_EACH_SIDE + 1))
                    .stream()
                    .map(other -> new Stored(other, stored.file()))
                    .filter(shown)
                    .toList();
            return new Lineage(
                    stored,
                    view.has(Fields.Tag.SUPERSEDES, stored.id()),
                    versions(view, stored).stream().filter(shown).toList(),
                    sources,
                    neighbours);
        });
    }

    /** Returns an entry or, if it was corrected, its latest version. */
    static Stored latest(Memory memory, Access access, String id) throws IOException {
        Stored named = memory.find(access, id).get(0);
        return memory.index()
                .read(view -> !view.isHidden(named.id())
                        ? named
                        : versions(view, named).stream()
                                .filter(version -> !view.isHidden(version.id()) && access.reaches(version.place()))
                                .reduce((earlier, later) -> later)
                                .orElse(named));
    }

    private static List<Stored> versions(View view, Stored stored) throws IOException {
        Map<String, Stored> found = new HashMap<>();
        for (Deque<Stored> open = new ArrayDeque<>(List.of(stored)); !open.isEmpty() && found.size() < MAX_VERSIONS; ) {
            Stored next = open.pop();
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
