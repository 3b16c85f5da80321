package dev.gearloop.memory.importer.notes;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.importer.run.Destinations;
import dev.gearloop.memory.importer.run.PendingWrites;
import dev.gearloop.memory.importer.run.Tally;
import dev.gearloop.memory.importer.source.SourceFolder;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One import of notes. It first learns which lines have left their notes, then brings each changed note in step, and at
 * last retires the lines that turned up nowhere. If it is cut short, running it again does the rest.
 */
public final class NoteImport {
    private final KnownNotes known;
    private final NoteReader reader;
    private final PendingWrites writes;
    private final Tally tally;
    private final Clock clock;
    private final NoteEntries entries;
    private final OverruledLines overruled;

    public NoteImport(KnownNotes known, NoteReader reader, PendingWrites writes, Tally tally, Clock clock)
            throws IOException {
        this.known = known;
        this.reader = reader;
        this.writes = writes;
        this.tally = tally;
        this.clock = clock;
        entries = new NoteEntries(writes);
        overruled = new OverruledLines(writes);
    }

    public void run(SourceFolder folder) throws IOException {
        overruled.forgetLaterVersions();
        List<ChangedNote> changed = new ArrayList<>();
        for (SourceFolder.File file : folder.files()) {
            tally.stopIfCancelled();
            ifChanged(file).ifPresent(changed::add);
        }
        Departures departures = departures(folder, changed);
        Leftovers leftovers = new Leftovers(known, entries);
        // A note that cannot be read keeps its entries.
        reader.readEach(
                changed, new NoteUpdater(known, writes, tally, departures, leftovers)::update, tally::unreadable);
        if (folder.isWhole()) {
            departures.removedNotes().forEach((file, note) -> {
                note.lineList().forEach(line -> leftovers.add(line, file, note.source()));
                known.markRemoved(file);
            });
        }
        leftovers.retire(departures, tally, clock);
    }

    /** Returns nothing for a note that need not or must not be read, and counts it. */
    private Optional<ChangedNote> ifChanged(SourceFolder.File file) throws IOException {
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
        List<KnownNotes.Line> lines = known.isUnchanged(file.path(), overruled)
                ? known.get(file.path()).orElseThrow().lineList()
                : List.of();
        Set<String> erased = writes.erasedIn(reader.target(owner).partition());
        ChangedNote changed =
                new ChangedNote(file, owner, reader.target(owner), known.get(file.path()), erased, overruled);
        for (KnownNotes.Line line : lines) {
            // The store may have been replaced since.
            if (!erased.contains(line.id()) && !writes.has(line.id())) {
                return Optional.of(changed);
            }
        }
        for (int count = 0; count < lines.size(); count++) {
            tally.count(Tally.Outcome.SKIPPED);
        }
        return lines.isEmpty() ? Optional.of(changed) : Optional.empty();
    }

    private Departures departures(SourceFolder folder, List<ChangedNote> changed) throws IOException {
        Map<Path, KnownNotes.Known> removed = known.removedFrom(folder);
        Departures departures = new Departures(removed);
        known.absent().forEach(departures::add);
        for (KnownNotes.Known note : removed.values()) {
            if (folder.isWhole()) {
                note.lineList().forEach(departures::add);
            }
            addOverruled(note.lineList(), departures);
        }
        if (changed.size() > 1) {
            List<ChangedNote> edited =
                    changed.stream().filter(note -> note.before().isPresent()).toList();
            // A failure is reported when the note is read again.
            reader.readEach(
                    edited,
                    (note, read) -> addGoneLines(note.before().orElseThrow(), read.lines(), departures),
                    (file, cause) -> {});
        }
        return departures;
    }

    private void addGoneLines(KnownNotes.Known before, List<NoteLine> now, Departures departures) throws IOException {
        tally.stopIfCancelled();
        Set<String> bodies = now.stream().map(NoteLine::fingerprint).collect(toSet());
        List<KnownNotes.Line> gone = before.lineList().stream()
                .filter(line -> !bodies.contains(line.body()))
                .toList();
        gone.forEach(departures::add);
        addOverruled(gone, departures);
    }

    private void addOverruled(List<KnownNotes.Line> gone, Departures departures) throws IOException {
        for (KnownNotes.Line line : gone) {
            Optional<StoredEntry> stored = entries.find(line.id());
            if (stored.isPresent() && entries.isOverruled(stored.get())) {
                departures.addOverruled(line, entries.termsOf(stored.get()));
            }
        }
    }
}
