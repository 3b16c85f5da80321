package dev.gearloop.memory.tools;

import dev.gearloop.api.Card;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.LuceneSearcher;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A workspace as tools show it. */
record WorkspaceView(String key, String name, String mode, int entries, String relation) {
    /** Returns the workspaces that a session may know of, its own first. */
    static List<WorkspaceView> all(Memory memory, Access access) throws IOException {
        Map<String, Partition> partitions =
                new LinkedHashMap<>(Map.of(access.workspace().key(), access.workspace()));
        memory.index().read(LuceneSearcher::files).stream()
                .map(EntryLocation::partition)
                .filter(partition -> !partition.isGlobal() && access.reaches(partition))
                .forEach(partition -> partitions.putIfAbsent(partition.key(), partition));
        List<WorkspaceView> views = new ArrayList<>();
        for (Partition partition : partitions.values()) {
            boolean own = partition.equals(access.workspace());
            int entries =
                    memory.index().readAsBefore(view -> view.count(view.current(Fields.Tag.PLACE.is(partition.key()))));
            String relation = access.keys().contains(partition.key()) ? "linked" : "other";
            views.add(new WorkspaceView(
                    partition.key(),
                    own ? access.name() : memory.descriptors().name(partition),
                    partition.local() ? "local" : "synced",
                    entries,
                    own ? "current" : relation));
        }
        return views;
    }

    static Card table(Card card, List<WorkspaceView> workspaces) {
        return card.table(
                List.of("Workspace", "Entries", "Kept", "Relation", "Key"),
                workspaces.stream().map(WorkspaceView::row).toList());
    }

    String line() {
        return "- " + name + " (" + key + "): " + Texts.count(entries, "entry", "entries") + ", " + mode + ", "
                + relation;
    }

    private Card.Row row() {
        Card.Row row = Card.Row.of(name, entries, mode, relation, key);
        return relation.equals("other")
                ? row.action(Card.Action.of("Link", "memory_workspace")
                        .with("action", "link")
                        .with("workspace", key))
                : row;
    }
}
