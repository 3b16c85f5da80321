package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Card;
import dev.gearloop.api.CardItem;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.SourceNames;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.panel.PanelTool;
import dev.gearloop.memory.workspace.Scope;
import dev.gearloop.support.Texts;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An entry as tools show it.
 *
 * @param day in the user's zone
 */
record EntryView(
        String id,
        String text,
        Layer layer,
        Scope scope,
        Instant at,
        LocalDate day,
        @Nullable String source,
        @Nullable String speaker,
        @Nullable String workspace,
        @Nullable Boolean pinned,
        @Nullable String why) {
    private static final int MAX_PATH = 200;

    static EntryView of(StoredEntry stored, ZoneId zone) {
        return of(stored, stored.entry().text(), zone);
    }

    static EntryView of(StoredEntry stored, String text, ZoneId zone) {
        Entry entry = stored.entry();
        boolean global = stored.partition().isGlobal();
        return new EntryView(
                entry.id(),
                text,
                stored.layer(),
                global ? Scope.GLOBAL : Scope.WORKSPACE,
                entry.at(),
                entry.day(zone),
                entry.get(Entry.SOURCE).orElse(null),
                entry.get(Entry.SPEAKER).orElse(null),
                global ? null : stored.partition().key(),
                entry.has(Entry.PINNED) ? true : null,
                /* why= */ null);
    }

    static List<EntryView> of(List<StoredEntry> entries, ZoneId zone) {
        return entries.stream().map(stored -> of(stored, zone)).toList();
    }

    /** Returns the entries under a heading, or nothing if there are none. */
    static String lines(String heading, List<EntryView> entries) {
        return entries.isEmpty() ? "" : entries.stream().map(EntryView::line).collect(joining("\n", heading, ""));
    }

    static Card table(Card card, String heading, List<EntryView> entries) {
        return entries.isEmpty()
                ? card
                : card.table(
                        List.of(heading, "Kind", "Date", "Id"),
                        entries.stream().map(EntryView::row).toList());
    }

    /** Returns entries without buttons, for a card that cannot be asked again and so may have gone stale. */
    static List<CardItem> items(List<EntryView> entries) {
        return IntStream.range(0, entries.size())
                .mapToObj(index -> CardItem.of(
                                String.valueOf(index), entries.get(index).spoken())
                        .detail("", entries.get(index).at)
                        .opens(link(entries.get(index).id)))
                .toList();
    }

    static Card.Action link(String id) {
        return Card.Action.of("Open", PanelTool.NAME).with("entry", id);
    }

    EntryView because(@Nullable String reason) {
        return new EntryView(id, text, layer, scope, at, day, source, speaker, workspace, pinned, reason);
    }

    String line() {
        return "- [" + id + "] " + day + " " + kind()
                + (isFromNote() ? ", in " + Texts.oneLine(requireNonNull(source), MAX_PATH) : "") + ": "
                + spoken().replace("\n", "\n  ");
    }

    List<Card.Action> actions() {
        return List.of(
                Card.Action.of(pinned == null ? "Pin" : "Unpin", "memory_pin")
                        .with("id", id)
                        .with("pinned", pinned == null),
                Card.Action.of("Correct", "memory_remember")
                        .with("supersedes", id)
                        .asking("text"),
                Card.Action.of("Forget", "memory_forget").with("id", id));
    }

    String kind() {
        return layer.label() + (workspace == null ? ", global" : "") + (pinned == null ? "" : ", pinned");
    }

    private boolean isFromNote() {
        return layer.isCurated() && source != null && SourceNames.isNote(source);
    }

    private Card.Row row() {
        Card.Row row = Card.Row.of(spoken(), kind(), day, id)
                .action(Card.Action.of("Open", "memory_get").with("id", id));
        for (Card.Action action : actions()) {
            row = row.action(action);
        }
        return row;
    }

    private String spoken() {
        return (speaker == null ? text : speaker + ": " + text) + (why == null ? "" : "\n(It " + why + ".)");
    }
}
