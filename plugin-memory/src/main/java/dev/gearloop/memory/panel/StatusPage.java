package dev.gearloop.memory.panel;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Card;
import dev.gearloop.api.CardField;
import dev.gearloop.api.CardItem;
import dev.gearloop.memory.browse.Browser;
import dev.gearloop.memory.embed.EntryEmbedder;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.importer.FollowedFolders;
import dev.gearloop.memory.importer.run.LatestImport;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.status.Health;
import dev.gearloop.memory.status.Overview;
import dev.gearloop.memory.sync.SyncStatus;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How much memory holds, and how its background work is going. */
public final class StatusPage {
    private static final int DAYS_CHARTED = 30;
    private static final CardField PATH = CardField.text("path", "File or folder");

    static final Card.Action IMPORT = Card.Action.of("Import", "memory_import")
            .field(
                    PATH.hint(
                            "Markdown notes, a coding agent's sessions, or an export of ChatGPT or Claude.ai. For example: ~/notes"));

    private final Overview overview;
    private final Browser browser;
    private final Health health;
    private final PassLog passes;
    private final EntryEmbedder embedder;
    private final LatestImport imports;
    private final FollowedFolders followed;

    public StatusPage(
            Overview overview,
            Browser browser,
            Health health,
            PassLog passes,
            EntryEmbedder embedder,
            LatestImport imports,
            FollowedFolders followed) {
        this.overview = overview;
        this.browser = browser;
        this.health = health;
        this.passes = passes;
        this.embedder = embedder;
        this.imports = imports;
        this.followed = followed;
    }

    Card card(Access access, PanelInput input) throws IOException {
        Health.Report report = health.check(access);
        Card card = input.card();
        for (String problem : report.problems()) {
            card = card.notice(problem, Card.Tone.BAD);
        }
        for (String notice : report.notices()) {
            card = card.notice(notice, Card.Tone.WARNING);
        }
        Map<String, Integer> layers = overview.layers(access);
        card = card.figure("Facts", count(layers, Layer.SEMANTIC))
                .figure("Procedures", count(layers, Layer.PROCEDURAL))
                .figure("Messages", count(layers, Layer.EPISODIC))
                .dailyChart("Entries of the last " + DAYS_CHARTED + " days", browser.perDay(access, DAYS_CHARTED));
        return withLearning(withImports(withSearch(withSync(card, report), access, report), access), report);
    }

    static Card withImport(Card card, LatestImport.State state) {
        if (state.isRunning()) {
            return card.progress("Importing " + state.path() + ". " + state.counts() + "…", 0, 0);
        }
        CardItem item = CardItem.of(
                        "import",
                        Stream.concat(Stream.of(state.counts()), state.failure().stream())
                                .filter(text -> !text.isEmpty())
                                .collect(joining(". ")))
                .title(state.path())
                .badge(
                        state.failure().isPresent() ? "Not whole" : "Imported",
                        state.failure().isPresent() ? Card.Tone.BAD : Card.Tone.GOOD)
                .detail("", state.at());
        return card.list(List.of(item));
    }

    private Card withSync(Card start, Health.Report report) {
        Card card = start.heading("Sync");
        if (report.sync().equals(SyncStatus.BY_DATABASE)) {
            return card.text("Memory is in the database, which all replicas share. Git is not used.");
        }
        if (report.remote() == null) {
            return card.text(
                    "Memory stays on this machine. To share it between machines, give it a remote in Settings.");
        }
        Optional<PassLog.Run> last = Optional.ofNullable(report.passes().get(SyncStatus.PASS))
                .filter(run -> !report.sync().equals(SyncStatus.NOT_YET));
        CardItem remote = CardItem.of("remote", report.remote());
        CardItem item = last.map(run -> run.failingSince() == null
                        ? remote.badge("Synced", Card.Tone.GOOD).detail("", run.at())
                        : remote.badge("Failing", Card.Tone.BAD).detail("Since", run.failingSince()))
                .orElse(remote.badge("Not yet synced", Card.Tone.WARNING));
        card = card.list(List.of(item.action(Card.Action.of("Sync now", "memory_sync"))));
        return passes.isRunning(SyncStatus.PASS) ? card.progress("Syncing…", 0, 0) : card;
    }

    private Card withSearch(Card start, Access access, Health.Report report) throws IOException {
        Card card = start.heading("Search");
        String text = "Search goes " + report.search() + ".";
        return embedder.count(access)
                .filter(count -> count.embedded() < count.all())
                .map(count -> card.progress(text, count.embedded(), count.all()))
                .orElse(card.text(text));
    }

    private Card withImports(Card start, Access access) throws IOException {
        Card heading = start.heading("Imports");
        Card card = imports.read()
                .filter(state -> access.reaches(state.partition()))
                .map(state -> withImport(heading, state))
                .orElse(heading);
        List<CardItem> folders = new ArrayList<>();
        for (FollowedFolders.Followed folder : followed.list(access)) {
            boolean isInStep = folder.problem().isEmpty();
            folders.add(CardItem.of(folder.partition().key() + "/" + folder.path(), folder.problem())
                    .title(folder.path())
                    .badge(isInStep ? "Followed" : "Not in step", isInStep ? Card.Tone.GOOD : Card.Tone.BAD)
                    .action(Card.Action.of("Stop following", "memory_follow")
                            .with("path", folder.path())
                            .with("stop", true)));
        }
        return card.list(folders)
                .action(IMPORT)
                .action(Card.Action.of("Follow notes", "memory_follow")
                        .field(PATH.hint(
                                "Its Markdown notes are imported now, and kept in step. They are never written.")));
    }

    private static Card withLearning(Card start, Health.Report report) {
        String queue = report.queue().summary();
        Card card = start.heading("Learning")
                .text(
                        queue.equals("empty")
                                ? "No conversation waits to be learnt from."
                                : "Turns to learn from: " + queue + ".");
        for (String usage : report.models()) {
            card = card.text(usage);
        }
        return report.queue().failed() + report.queue().deferred() == 0
                ? card
                : card.action(
                        Card.Action.of("Try those again", "memory_recover").with("retry", true));
    }

    private static String count(Map<String, Integer> layers, Layer layer) {
        return String.format(Locale.ENGLISH, "%,d", layers.getOrDefault(layer.label(), 0));
    }
}
