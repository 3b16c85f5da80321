package dev.gearloop.memory.tools;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Card;
import dev.gearloop.memory.entry.Dates;
import dev.gearloop.memory.recall.RecallBlock;
import dev.gearloop.memory.status.Overview;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The map as text and as a card. */
final class MapViews {
    private MapViews() {}

    static String text(MapTool.Output map) {
        List<String> parts = new ArrayList<>();
        Overview.StoreMap store = map.store();
        if (store != null) {
            parts.add("Entries: "
                    + store.layers().entrySet().stream()
                            .map(layer -> layer.getValue() + " " + layer.getKey())
                            .collect(joining(", "))
                    + "; " + store.archived() + " archived.");
            parts.add("New in the last day: " + store.lastDay() + "; week: " + store.lastWeek() + ".\nQueue: "
                    + store.queue().summary() + "\nSync: " + store.sync());
            parts.add(
                    store.workspaces().stream().map(WorkspaceViews::line).collect(joining("\n", "Workspaces:\n", "")));
            store.problems().forEach(problem -> parts.add("Problem: " + problem));
        }
        if (map.session() != null) {
            parts.add(map.session().summary()
                    + EntryView.lines("\n", map.session().newestWritten()));
        }
        return String.join("\n", parts);
    }

    static Card card(MapTool.Output map, ZoneId zone) {
        Card card = map.store() == null ? Card.titled("Memory") : store(map.store(), zone);
        MapTool.SessionMap session = map.session();
        if (session == null) {
            return card;
        }
        card = card.text(session.summary());
        if (!session.injected().isEmpty()) {
            card = card.table(
                    List.of("Given to this session", "Characters"),
                    session.injected().stream()
                            .map(item -> Card.Row.of(RecallBlock.inside(item.text()), item.characters()))
                            .toList());
        }
        return EntryView.table(card, "Written by this session", session.newestWritten());
    }

    private static Card store(Overview.StoreMap store, ZoneId zone) {
        int total = store.layers().values().stream().mapToInt(Integer::intValue).sum();
        Card card = Card.titled("Memory")
                .action(Card.Action.of("Search", "memory_search")
                        .with("scope", "all")
                        .asking("query"))
                .action(Card.Action.of("Browse", "memory_search")
                        .with("scope", "all")
                        .with("query", "")
                        .with("limit", 25))
                .action(Card.Action.of("Remember", "memory_remember").asking("text"))
                .action(Card.Action.of("Sync", "memory_sync"))
                .action(Card.Action.of("Status", "memory_status"));
        if (total == 0) {
            card = card.text(
                    "Nothing is remembered yet. Chat for a while, remember something, or bring your notes with memory_import.");
        }
        card = card.figure("Entries", total)
                .figure("New this week", store.lastWeek())
                .figure("Newest", store.newest() == null ? "none" : Dates.toMinute(store.newest(), zone))
                .figure("Queue", store.queue().summary())
                .figure("Sync", store.sync());
        for (Map.Entry<String, Integer> layer : store.layers().entrySet()) {
            card = card.bar(layer.getKey(), layer.getValue());
        }
        for (String problem : store.problems()) {
            card = card.text("Problem: " + problem);
        }
        card = WorkspaceViews.table(card, store.workspaces());
        return store.forgotten().isEmpty()
                ? card
                : card.table(
                        List.of("Forgotten lately"),
                        store.forgotten().stream()
                                .map(id -> Card.Row.of(id).action(EntryTools.undo(id)))
                                .toList());
    }
}
