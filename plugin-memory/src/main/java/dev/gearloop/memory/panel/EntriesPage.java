package dev.gearloop.memory.panel;

import dev.gearloop.api.Card;
import dev.gearloop.api.CardField;
import dev.gearloop.memory.browse.Browser;
import dev.gearloop.memory.browse.Kind;
import dev.gearloop.memory.browse.Period;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.importer.run.LatestImport;
import dev.gearloop.memory.status.Health;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The page on which the view opens: a search field, filters, and the entries. */
public final class EntriesPage {
    private static final Card.Action REMEMBER = Card.Action.of("Add a fact", "memory_remember")
            .field(CardField.lines("text", "What to remember")
                    .hint("One statement that stands on its own, such as: We deploy on Fridays"))
            .field(CardField.choice(
                            "scope",
                            "Where it holds",
                            List.of(
                                    new CardField.Choice("", "In this workspace"),
                                    new CardField.Choice("global", "Everywhere")))
                    .optional());

    private final Browser browser;
    private final Health health;
    private final LatestImport imports;

    public EntriesPage(Browser browser, Health health, LatestImport imports) {
        this.browser = browser;
        this.health = health;
        this.imports = imports;
    }

    Card card(Access access, PanelInput input, EntryItems items) throws IOException {
        Browser.Selection selection = input.selection();
        Browser.Page page = browser.list(access, selection);
        boolean isEmpty = page.entries().isEmpty() && selection.isEverything() && selection.offset() == 0;
        Card card =
                withFilters(input.card(), access, selection, items.workspaces()).action(REMEMBER);
        if (isEmpty) {
            card = card.action(StatusPage.IMPORT);
        }
        if (health.hasFailures(access)) {
            card = card.notice(
                    "Some of memory's background work is failing. Status says why, and what to do.", Card.Tone.WARNING);
        }
        for (LatestImport.State state :
                imports.read().filter(latest -> latest.isRunning() && access.reaches(latest.partition())).stream()
                        .toList()) {
            card = StatusPage.withImport(card, state);
        }
        for (String problem : page.problems()) {
            card = card.notice(problem, Card.Tone.WARNING);
        }
        if (page.entries().isEmpty()) {
            card = card.notice(
                    isEmpty
                            ? "Nothing is remembered yet. Chat for a while, connect a coding agent, or bring your notes."
                            : "Nothing matches. Try other words, or fewer filters.",
                    Card.Tone.PLAIN);
        }
        return card.list(items.list(page.entries()))
                .pages("offset", selection.offset(), Browser.PAGE_SIZE, page.hasMore());
    }

    private Card withFilters(Card card, Access access, Browser.Selection selection, Map<String, String> workspaces)
            throws IOException {
        Stream<CardField.Choice> places = Stream.concat(
                Stream.of(new CardField.Choice(Partition.GLOBAL.key(), "Everywhere (global)")),
                workspaces.entrySet().stream()
                        .map(workspace -> new CardField.Choice(workspace.getKey(), workspace.getValue())));
        return card.filter(CardField.search("query", "Search memory").value(selection.query()))
                .filter(choice("workspace", "Workspace", "All workspaces", places)
                        .value(selection.workspace()))
                .filter(choice(
                                "kind",
                                "Kind",
                                "All kinds",
                                Stream.of(Kind.values())
                                        .map(kind -> new CardField.Choice(PanelInput.nameOf(kind), kind.label())))
                        .value(selection.kind().map(PanelInput::nameOf).orElse("")))
                .filter(choice(
                                "source",
                                "Source",
                                "All sources",
                                browser.sources(access).stream()
                                        .map(source -> new CardField.Choice(source.id(), source.label())))
                        .value(selection.source()))
                .filter(choice(
                                "time",
                                "Time",
                                "Any time",
                                Stream.of(Period.values())
                                        .map(period -> new CardField.Choice(PanelInput.nameOf(period), period.label())))
                        .value(selection.period().map(PanelInput::nameOf).orElse("")));
    }

    private static CardField choice(String argument, String label, String any, Stream<CardField.Choice> choices) {
        return CardField.choice(
                argument,
                label,
                Stream.concat(Stream.of(new CardField.Choice("", any)), choices).toList());
    }
}
