package dev.gearloop.memory.panel;

import dev.gearloop.api.Card;
import dev.gearloop.api.CardField;
import dev.gearloop.api.CardItem;
import dev.gearloop.memory.browse.Listed;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntrySource;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.support.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Draws entries as the items of a list, in a person's words.
 *
 * @param workspaces their names, by key
 * @param hasChat whether the harness has a conversation with some id
 */
record EntryItems(PanelInput input, Map<String, String> workspaces, boolean hasRemote, Predicate<String> hasChat) {
    private static final int MAX_IN_LIST = 600;

    /** Returns entries with their buttons, each a link to its own page. */
    List<CardItem> list(List<Listed> entries) {
        Set<String> keys = new HashSet<>();
        List<CardItem> items = new ArrayList<>();
        for (Listed entry : entries) {
            // Two machines can each have corrected one entry, or imported it.
            String key = keys.add(entry.key()) ? entry.key() : entry.key() + "/" + items.size();
            boolean isWhole = entry.text().length() <= MAX_IN_LIST
                    && entry.text().equals(entry.stored().entry().text());
            CardItem item = describe(
                            key,
                            entry.highlights().isEmpty() ? Texts.shorten(entry.text(), MAX_IN_LIST) : entry.text(),
                            entry.stored())
                    .highlight(entry.highlights())
                    .opens(open(entry.stored()));
            items.add(withActions(
                    entry.why().isEmpty() ? item : item.detail("Recalled because it " + entry.why()),
                    entry.stored(),
                    isWhole));
        }
        return items;
    }

    /** Returns entries to read. Those that a correction has replaced have no page of their own. */
    List<CardItem> quoted(String section, List<StoredEntry> entries) {
        return IntStream.range(0, entries.size())
                .mapToObj(index -> describe(
                        section + "/" + index, entries.get(index).entry().text(), entries.get(index)))
                .toList();
    }

    CardItem whole(Listed entry) {
        return withActions(describe(entry.key(), entry.text(), entry.stored()), entry.stored(), /* isWhole= */ true)
                .opens(open(entry.stored()))
                .action(input.link("Erase…").with("entry", entry.stored().id()).with("erase", true));
    }

    String workspaceOf(Partition partition) {
        return partition.isGlobal() ? "Everywhere" : workspaces.getOrDefault(partition.key(), partition.key());
    }

    String reach(Partition partition) {
        if (partition.local()) {
            return "No: a rule keeps its workspace here";
        }
        return hasRemote ? "Yes: it is synced to your remote" : "Not now: no remote is set";
    }

    CardItem withChat(CardItem item, Optional<String> session) {
        return session.filter(hasChat).map(item::session).orElse(item);
    }

    private CardItem describe(String key, String text, StoredEntry stored) {
        Entry entry = stored.entry();
        CardItem item = CardItem.of(key, text).badge(kindOf(stored), Card.Tone.PLAIN);
        if (entry.has(Entry.PINNED)) {
            item = item.badge("Pinned", Card.Tone.GOOD);
        }
        if (entry.has(Entry.FORGOTTEN)) {
            item = item.badge(entry.has(Entry.RETIRED) ? "Removed from its note" : "Forgotten", Card.Tone.WARNING);
        }
        if (stored.partition().local()) {
            item = item.badge("This machine only", Card.Tone.PLAIN);
        }
        item = item.detail("", entry.at())
                .detail(workspaceOf(stored.partition()))
                .detail(sourceOf(entry));
        return withChat(item, entry.get(Entry.SESSION).filter(session -> entry.hasOrigin(Origin.CAPTURE)));
    }

    static String sourceOf(Entry entry) {
        EntrySource source = EntrySource.of(entry);
        return source.isNote() ? entry.get(Entry.SOURCE).orElseThrow() : source.label();
    }

    private static String kindOf(StoredEntry stored) {
        Entry entry = stored.entry();
        return switch (stored.layer()) {
            case SEMANTIC -> "Fact";
            case PROCEDURAL -> "Procedure";
            case WORKING -> "Goal";
            case EPISODIC ->
                entry.isByUser()
                        ? "You said"
                        : entry.get(Entry.SPEAKER)
                                .map(speaker -> speaker + " said")
                                .orElse("Conversation");
        };
    }

    private Card.Action open(StoredEntry stored) {
        return input.link("Open").with("entry", stored.id());
    }

    /** A text of which only a part is shown is corrected on its own page. */
    private static CardItem withActions(CardItem item, StoredEntry stored, boolean isWhole) {
        String id = stored.id();
        if (stored.entry().has(Entry.FORGOTTEN)) {
            return item.action(
                    Card.Action.of("Bring back", "memory_forget").with("id", id).with("undo", true));
        }
        boolean pinned = stored.entry().has(Entry.PINNED);
        Card.Action correct = Card.Action.of("Correct", "memory_remember")
                .with("supersedes", id)
                .field(CardField.lines("text", "Corrected text")
                        .value(stored.entry().text()))
                .editing();
        return (isWhole ? item.action(correct) : item)
                .action(Card.Action.of(pinned ? "Unpin" : "Pin", "memory_pin")
                        .with("id", id)
                        .with("pinned", !pinned))
                .action(Card.Action.of("Forget", "memory_forget").with("id", id));
    }
}
