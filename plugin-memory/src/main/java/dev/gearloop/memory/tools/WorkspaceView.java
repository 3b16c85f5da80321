package dev.gearloop.memory.tools;

import dev.gearloop.api.Card;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.View;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.store.MemoryPath;
import dev.gearloop.memory.store.Place;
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
        Map<String, Place> places =
                new LinkedHashMap<>(Map.of(access.workspace().key(), access.workspace()));
        memory.index().read(View::files).stream()
                .map(MemoryPath::place)
                .filter(place -> !place.isGlobal() && access.reaches(place))
                .forEach(place -> places.putIfAbsent(place.key(), place));
        List<WorkspaceView> views = new ArrayList<>();
        for (Place place : places.values()) {
            boolean own = place.equals(access.workspace());
            int entries =
                    memory.index().readAsBefore(view -> view.count(view.current(Fields.Tag.PLACE.is(place.key()))));
            String relation = access.keys().contains(place.key()) ? "linked" : "other";
            views.add(new WorkspaceView(
                    place.key(),
                    own ? access.name() : memory.descriptors().name(place),
                    place.local() ? "local" : "synced",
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
