package dev.gearloop.memory.importer.notes;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.importer.markdown.Note;
import dev.gearloop.memory.importer.run.Destinations;
import dev.gearloop.memory.importer.run.PendingWrites;
import dev.gearloop.memory.importer.run.Tally;
import dev.gearloop.memory.importer.source.SourceFolder;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Failures;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One import of notes. It first learns which lines have left their notes, then brings each changed note in step, and at
 * last retires the lines that turned up nowhere. If it is cut short, running it again does the rest.
 */
public final class NoteImport {
    /** A note's lines as they were, under the id and the path by which its entries know it. */
    private record Baseline(String id, String source, List<KnownNotes.Line> lines, LineWriter.Sight sight) {}

    /** A line that its note no longer has. */
    private record Leftover(KnownNotes.Line line, Path file, String source) {}

    private static final int MAX_QUOTED = 60;

    private final KnownNotes known;
    private final NoteReader reader;
    private final PendingWrites writes;
    private final Tally tally;
    private final Clock clock;
    private final NoteEntries entries;
    private final NoteHistory history;
    private final List<Leftover> leftovers = new ArrayList<>();

    public NoteImport(KnownNotes known, NoteReader reader, PendingWrites writes, Tally tally, Clock clock) {
        this.known = known;
        this.reader = reader;
        this.writes = writes;
        this.tally = tally;
        this.clock = clock;
        entries = new NoteEntries(writes);
        history = new NoteHistory(writes, entries, known);
    }

    public void run(SourceFolder folder) throws IOException {
        Map<Path, KnownNotes.Known> removed = known.removedFrom(folder);
        Departures departures = new Departures(removed);
        known.absent().forEach(departures::add);
        if (folder.isWhole()) {
            removed.values().forEach(note -> note.lineList().forEach(departures::add));
        }
        for (KnownNotes.Known note : removed.values()) {
            addOverruled(note.lineList(), departures);
        }
        Map<SourceFolder.File, Access> changed = new LinkedHashMap<>();
        for (SourceFolder.File file : folder.files()) {
            tally.stopIfCancelled();
            ownerIfChanged(file).ifPresent(owner -> changed.put(file, owner));
        }
        for (Map.Entry<SourceFolder.File, Access> file : changed.entrySet()) {
            if (changed.size() > 1) {
                addDepartures(file.getKey(), file.getValue(), departures);
            }
        }
        for (Map.Entry<SourceFolder.File, Access> file : changed.entrySet()) {
            update(file.getKey(), file.getValue(), departures);
        }
        if (folder.isWhole()) {
            departures.removedNotes().forEach((file, note) -> {
                note.lineList().forEach(line -> leftovers.add(new Leftover(line, file, note.source())));
                known.markRemoved(file);
            });
        }
        retireLeftovers(departures);
    }

    /** Returns nothing for a note that need not or must not be read, and counts it. */
    private Optional<Access> ownerIfChanged(SourceFolder.File file) throws IOException {
        Access owner;
        try {
            owner = reader.owner(file);
        } catch (IllegalArgumentException e) {
            tally.unreadable(file.name(), Failures.explain(e));
            return Optional.empty();
        }
        if (owner.off()) {
            tally.unused(file.name(), Destinations.OFF);
            tally.count(Tally.Outcome.SKIPPED);
            return Optional.empty();
        }
        List<KnownNotes.Line> lines = known.isUnchanged(file.path())
                ? known.get(file.path()).orElseThrow().lineList()
                : List.of();
        Set<String> erased = writes.erasedIn(reader.target(owner).partition());
        for (KnownNotes.Line line : lines) {
            // The store may have been replaced since.
            if (!erased.contains(line.id()) && !writes.has(line.id())) {
                return Optional.of(owner);
            }
        }
        for (int count = 0; count < lines.size(); count++) {
            tally.count(Tally.Outcome.SKIPPED);
        }
        return lines.isEmpty() ? Optional.of(owner) : Optional.empty();
    }

    private void addDepartures(SourceFolder.File file, Access owner, Departures departures) throws IOException {
        tally.stopIfCancelled();
        Optional<KnownNotes.Known> before = known.get(file.path());
        Optional<NoteReader.Read> read = before.isEmpty() ? Optional.empty() : read(file, cause -> {});
        if (read.isPresent()) {
            Set<String> bodies =
                    NoteLine.allOf(
                                    read.get().note(),
                                    before.get().source(),
                                    reader.target(owner).partition())
                            .stream()
                            .map(NoteLine::fingerprint)
                            .collect(toSet());
            List<KnownNotes.Line> gone = before.get().lineList().stream()
                    .filter(line -> !bodies.contains(line.body()))
                    .toList();
            gone.forEach(departures::add);
            addOverruled(gone, departures);
        }
    }

    private void addOverruled(List<KnownNotes.Line> gone, Departures departures) throws IOException {
        for (KnownNotes.Line line : gone) {
            Optional<StoredEntry> stored = entries.find(line.id());
            if (stored.isPresent() && entries.isOverruled(stored.get())) {
                departures.addOverruled(line, entries.termsOf(stored.get()));
            }
        }
    }

    /** A note that cannot be read keeps its entries. */
    private Optional<NoteReader.Read> read(SourceFolder.File file, Consumer<String> onFailure) {
        try {
            return Optional.of(reader.read(file));
        } catch (IOException | IllegalArgumentException e) {
            onFailure.accept(Failures.explain(e));
            return Optional.empty();
        }
    }

    private void update(SourceFolder.File file, Access owner, Departures departures) throws IOException {
        tally.stopIfCancelled();
        // Before reading, so that an edit in between is seen next time.
        String stamp = KnownNotes.stampOf(file.path());
        NoteReader.Read read =
                read(file, cause -> tally.unreadable(file.name(), cause)).orElse(null);
        if (read == null) {
            return;
        }
        Destinations.Target target = reader.target(owner);
        String source = known.get(file.path()).map(KnownNotes.Known::source).orElse(read.name());
        Note note = read.note().withoutContext(writes.erasedIn(target.partition()));
        List<NoteLine> lines = NoteLine.allOf(note, source, target.partition());
        Baseline before = baseline(
                file.path(),
                source,
                lines,
                target.partition().isGlobal() ? Set.of(Partition.GLOBAL.key()) : owner.keys(),
                departures);
        if (!before.source().equals(source)) {
            lines = NoteLine.allOf(note, before.source(), target.partition());
        }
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
                target,
                read.note().date(),
                read.changedAt(),
                before.sight(),
                sharedIds(file.path(), before.source()));
        List<KnownNotes.Line> after = write(file, lines, before, context, departures);
        known.put(
                file.path(),
                new KnownNotes.Known(
                        before.id(),
                        before.source(),
                        stamp,
                        file.mount().map(Path::toString).orElse(""),
                        KnownNotes.Known.spell(after)));
    }

    private Baseline baseline(
            Path file, String source, List<NoteLine> lines, Set<String> partitionKeys, Departures departures)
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
            SourceFolder.File file,
            List<NoteLine> lines,
            Baseline before,
            LineWriter.Context context,
            Departures departures)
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
                leftovers.add(new Leftover(line, file.path(), before.source()));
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

    private Set<String> sharedIds(Path file, String source) {
        return known.namesakes(file, source).stream()
                .flatMap(other -> other.lineList().stream())
                .map(KnownNotes.Line::id)
                .collect(toSet());
    }

    /** A retired entry is marked as forgotten, which every release understands. What the user has pinned stays. */
    private void retireLeftovers(Departures departures) throws IOException {
        String now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
        known.absent().removeIf(line -> departures.isTaken(line.id()));
        Map<Path, Set<String>> shared = new HashMap<>();
        Set<String> retired = new HashSet<>();
        for (Leftover leftover : leftovers) {
            String id = leftover.line().id();
            StoredEntry stored = entries.find(id).orElse(null);
            if (stored == null
                    || departures.isTaken(id)
                    || shared.computeIfAbsent(leftover.file(), file -> sharedIds(file, leftover.source()))
                            .contains(id)) {
                continue;
            }
            if (entries.isOverruled(stored) || stored.entry().has(Entry.PINNED)) {
                known.absent().add(leftover.line());
            } else if (!entries.isHidden(id) && retired.add(id)) {
                entries.change(
                        id,
                        entry -> entry.has(Entry.FORGOTTEN) || entry.has(Entry.PINNED)
                                ? entry
                                : entry.with(Entry.FORGOTTEN, now).with(Entry.RETIRED, now));
                tally.count(Tally.Outcome.RETIRED);
            }
        }
    }
}
