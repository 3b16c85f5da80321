package dev.gearloop.memory.panel;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Card;
import dev.gearloop.api.CardItem;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.browse.Browser;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.erase.Eraser;
import dev.gearloop.memory.erase.plan.ErasurePlan;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One entry's own page, and the step before it is erased. */
public final class EntryPage {
    private static final int MAX_QUOTED = 20;

    private final Browser browser;
    private final Eraser eraser;

    public EntryPage(Browser browser, Eraser eraser) {
        this.browser = browser;
        this.eraser = eraser;
    }

    Card card(Access access, PanelInput input, String id, EntryItems items) throws IOException {
        Card card = Card.titled("Memory").action(input.link("Back"));
        Browser.Detail detail;
        try {
            detail = browser.detail(access, id);
        } catch (ToolException e) {
            if (!e.code().equals("not_found")) {
                throw e;
            }
            return card.notice("This entry is no longer in memory.", Card.Tone.PLAIN);
        }
        return input.erase() ? erasing(access, input, detail.entry().stored(), items) : showing(card, detail, items);
    }

    private static Card showing(Card start, Browser.Detail detail, EntryItems items) {
        StoredEntry stored = detail.entry().stored();
        Card card = start.list(List.of(items.whole(detail.entry())))
                .figure("Came from", EntryItems.sourceOf(stored.entry()))
                .time("Written", stored.entry().at())
                .figure("Workspace", items.workspaceOf(stored.partition()))
                .figure("Leaves this machine", items.reach(stored.partition()));
        List<StoredEntry> versions = new ArrayList<>(detail.history().history());
        Collections.reverse(versions);
        boolean allEarlier = versions.stream()
                .noneMatch(
                        version -> version.entry().at().isAfter(stored.entry().at()));
        card = section(card, allEarlier ? "Earlier versions" : "Other versions", versions, items);
        card = section(card, "Learnt from", detail.history().sources(), items);
        return section(card, "Said around it", detail.history().neighbours(), items);
    }

    private Card erasing(Access access, PanelInput input, StoredEntry stored, EntryItems items) throws IOException {
        ErasurePlan plan = eraser.plan(access, stored.id());
        String count = Texts.count(plan.entries().size(), "entry", "entries");
        // The count is in the item, so that a plan that has grown is not carried out unseen.
        CardItem erase = CardItem.of(
                        "erase",
                        "This takes " + count
                                + " out of memory, its history and the remote, on every machine. It cannot be undone.")
                .title("Erase for good?")
                .action(Card.Action.of("Erase for good", "memory_erase")
                        .with("id", stored.id())
                        .with("confirm", true)
                        .confirming("Erase " + count + " for good? This cannot be undone."));
        Card card = Card.titled("Memory")
                .action(input.link("Back").with("entry", stored.id()))
                .list(List.of(erase));
        card = section(
                card,
                plan.entries().size() > MAX_QUOTED ? "The first of what would go" : "What would go",
                reachable(access, plan.entries()),
                items);
        card = section(card, "Related facts, which stay", reachable(access, plan.similar()), items);
        return card.heading("What erasing cannot reach")
                .text(eraser.outOfReach(plan).stream().map(copy -> "• " + copy).collect(joining("\n")));
    }

    private static List<StoredEntry> reachable(Access access, List<StoredEntry> entries) {
        return entries.stream()
                .filter(entry -> access.reaches(entry.partition()))
                .limit(MAX_QUOTED)
                .toList();
    }

    private static Card section(Card card, String heading, List<StoredEntry> entries, EntryItems items) {
        return entries.isEmpty() ? card : card.heading(heading).list(items.quoted(heading, entries));
    }
}
