package dev.gearloop.memory.importer.notes;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.importer.markdown.Note;
import dev.gearloop.memory.importer.run.PendingWrites;
import dev.gearloop.memory.importer.run.Tally;
import dev.gearloop.memory.importer.source.SourceFolder;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Brings a note's entries in step with its lines. */
final class NoteUpdater {
    private static final int MAX_QUOTED = 60;

    /** A note's lines as they were, under the id and the path by which its entries know it. */
    private record Baseline(String id, String source, List<KnownNotes.Line> lines, LineWriter.Sight sight) {}

    private final KnownNotes known;
    private final PendingWrites writes;
    private final Tally tally;
    private final Departures departures;
    private final Leftovers leftovers;
    private final NoteEntries entries;
    private final NoteHistory history;

    NoteUpdater(KnownNotes known, PendingWrites writes, Tally tally, Departures departures, Leftovers leftovers) {
        this.known = known;
        this.writes = writes;
        this.tally = tally;
        this.departures = departures;
        this.leftovers = leftovers;
        entries = new NoteEntries(writes);
        history = new NoteHistory(writes, entries, known);
    }

    void update(ChangedNote changed, NoteReader.Read read) throws IOException {
        tally.stopIfCancelled();
        SourceFolder.File file = changed.file();
        Partition partition = changed.target().partition();
        Baseline before = baseline(
                file.path(),
                read.source(),
                read.lines(),
                partition.isGlobal() ? Set.of(partition.key()) : changed.owner().keys());
        List<NoteLine> asRead = before.source().equals(read.source())
                ? read.lines()
                : NoteLine.allOf(read.note(), before.source(), partition);
        Set<String> parents = changed.overruled().isEmpty() && changed.erased().isEmpty()
                ? Set.of()
                : overruledAmong(asRead, before, changed.erased());
        List<NoteLine> lines = parents.isEmpty()
                ? asRead
                : NoteLine.allOf(read.note().withoutContext(parents), before.source(), partition);
        if (lines.isEmpty()) {
            tally.unused(
                    file.name(),
                    read.redacted() > 0 ? "all of it is secret or private" : "it holds nothing of its own");
        }
        read.note().notice().ifPresent(notice -> tally.notice(file.name(), notice));
        tally.redacted(read.redacted());
        LineWriter.Context context = new LineWriter.Context(
                before.id(),
                before.source(),
                changed.target(),
                read.note().date(),
                read.changedAt(),
                before.sight(),
                known.sharedIds(file.path(), before.source()));
        String after = KnownNotes.Known.spell(write(file, lines, before, context));
        known.put(
                file.path(),
                new KnownNotes.Known(
                        before.id(),
                        before.source(),
                        read.stamp(),
                        file.mount().map(Path::toString).orElse(""),
                        after));
    }

    /** A line that the user overruled may have been edited or moved since, and must still not come back in its children. */
    private Set<String> overruledAmong(List<NoteLine> lines, Baseline before, Set<String> erased) throws IOException {
        Set<String> fingerprints = new HashSet<>();
        Map<Integer, KnownNotes.Line> matches = new LineMatcher(before.lines(), lines)
                .match(departures, line -> lookUp(line, erased), writes.read(EntrySearcher::analyzer));
        for (Map.Entry<Integer, KnownNotes.Line> match : matches.entrySet()) {
            Optional<StoredEntry> earlier = entries.find(match.getValue().id());
            if (erased.contains(match.getValue().id()) || (earlier.isPresent() && entries.isOverruled(earlier.get()))) {
                fingerprints.add(
                        Note.contextFingerprint(lines.get(match.getKey()).body()));
            }
        }
        return fingerprints;
    }

    private Baseline baseline(Path file, String source, List<NoteLine> lines, Set<String> partitionKeys)
            throws IOException {
        Optional<KnownNotes.Known> seen = known.get(file);
        if (seen.isPresent() && !seen.get().stamp().isEmpty()) {
            return new Baseline(seen.get().id(), source, seen.get().lineList(), LineWriter.Sight.SEEN_BEFORE);
        }
        Optional<Map.Entry<Path, KnownNotes.Known>> renamed = departures.takeRenamed(file, lines);
        if (renamed.isPresent()) {
            known.markRemoved(renamed.get().getKey());
            return new Baseline(
                    renamed.get().getValue().id(),
                    source,
                    renamed.get().getValue().lineList(),
                    LineWriter.Sight.SEEN_BEFORE);
        }
        if (seen.isPresent()) {
            return new Baseline(seen.get().id(), source, List.of(), LineWriter.Sight.SEEN_BEFORE);
        }
        String newId = NoteHistory.newId(file, lines);
        return history.find(file, source, lines, partitionKeys)
                .map(found -> new Baseline(
                        found.known().id().isEmpty() ? newId : found.known().id(),
                        found.known().source(),
                        found.known().lineList(),
                        found.isAhead() ? LineWriter.Sight.FIRST_AND_OUTDATED : LineWriter.Sight.FIRST))
                .orElse(new Baseline(newId, source, List.of(), LineWriter.Sight.FIRST));
    }

    private List<KnownNotes.Line> write(
            SourceFolder.File file, List<NoteLine> lines, Baseline before, LineWriter.Context context)
            throws IOException {
        TextAnalyzer analyzer = writes.read(EntrySearcher::analyzer);
        Set<String> erased = writes.erasedIn(context.target().partition());
        Map<Integer, KnownNotes.Line> earlier =
                new LineMatcher(before.lines(), lines).match(departures, line -> lookUp(line, erased), analyzer);
        LineWriter writer = new LineWriter(writes, entries, context);
        List<KnownNotes.Line> after = new ArrayList<>();
        for (NoteLine line : lines) {
            Optional<KnownNotes.Line> was = Optional.ofNullable(earlier.get(after.size()));
            // A line that has gone on in another note must not be replaced twice.
            LineWriter.Result result = writer.write(line, was.filter(old -> !departures.isReplaced(old.id())));
            was.filter(any -> result.continues()).ifPresent(old -> departures.take(old.id(), result.outcome()));
            after.add(line.as(result.entryId()));
            tally.count(result.outcome());
            tally.redacted(result.outcome() == Tally.Outcome.SKIPPED ? 0 : line.redacted());
            if (result.isKeptOut()) {
                tally.notice(file.name(), whyKeptOut(line, result.entryId(), erased));
            }
        }
        Set<String> present = after.stream().map(KnownNotes.Line::id).collect(toSet());
        for (KnownNotes.Line line : before.lines()) {
            if (!present.contains(line.id()) && !departures.isTaken(line.id()) && !isUnknownToThisCopy(line, context)) {
                leftovers.add(line, file.path(), before.source());
            }
        }
        return after;
    }

    // A line in an erased one's place is not quoted, since it may say the same.
    private static String whyKeptOut(NoteLine line, String earlierId, Set<String> erased) {
        return (erased.contains(earlierId)
                        ? "a line stays out, because it took the place of one that you erased"
                        : "\"" + Texts.oneLine(line.body(), MAX_QUOTED)
                                + "\" stays out, because it seems to be an edit of " + earlierId
                                + ", which you corrected or forgot")
                + ". To have it, add it with memory_remember";
    }

    private boolean isUnknownToThisCopy(KnownNotes.Line line, LineWriter.Context note) throws IOException {
        return note.sight() != LineWriter.Sight.SEEN_BEFORE
                && entries.find(line.id())
                        .filter(stored -> note.isOlderThan(stored.entry()))
                        .isPresent();
    }

    private LineMatcher.Earlier lookUp(KnownNotes.Line line, Set<String> erased) throws IOException {
        Optional<StoredEntry> stored = entries.find(line.id());
        return new LineMatcher.Earlier(
                stored.isPresent() ? entries.termsOf(stored.get()) : Set.of(),
                stored.isPresent() && entries.isOverruled(stored.get()),
                erased.contains(line.id()));
    }
}
