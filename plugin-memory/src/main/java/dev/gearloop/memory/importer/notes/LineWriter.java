package dev.gearloop.memory.importer.notes;

import static java.util.stream.Collectors.joining;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.importer.run.Destinations;
import dev.gearloop.memory.importer.run.PendingWrites;
import dev.gearloop.memory.importer.run.Tally;
import dev.gearloop.memory.retrieval.EntryFilter;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Adds, replaces or brings back the entries of one note's lines, unless the user has overruled them. */
final class LineWriter {
    // A day's start differs by up to this much between two machines' zones.
    private static final Duration ZONES_APART = Duration.ofHours(23);

    /**
     * The note that is being imported.
     *
     * @param changedAt its file's time
     * @param sight how this machine knows it
     * @param sharedIds the entries that another file of the same name has too
     */
    record Context(
            String id,
            String source,
            Destinations.Target target,
            Optional<Instant> date,
            Instant changedAt,
            Sight sight,
            Set<String> sharedIds) {
        /** Returns whether an entry may come from a later version of the note than this one. */
        boolean isOlderThan(Entry entry) {
            return sight == Sight.FIRST_AND_OUTDATED
                    || NoteEntries.savedAt(entry).isAfter(changedAt);
        }
    }

    /** At first sight, a difference from the store is no proof of an edit. */
    enum Sight {
        SEEN_BEFORE,
        FIRST,
        FIRST_AND_OUTDATED
    }

    /**
     * What became of a line.
     *
     * @param entryId the entry that stands for it from now on
     * @param continues whether its earlier line is dealt with, as opposed to left to be retired
     */
    record Result(Tally.Outcome outcome, String entryId, boolean continues, boolean isKeptOut) {
        static Result unchanged(String id) {
            return new Result(Tally.Outcome.SKIPPED, id, /* continues= */ true, /* isKeptOut= */ false);
        }

        static Result skipped(String id) {
            return new Result(Tally.Outcome.SKIPPED, id, /* continues= */ false, /* isKeptOut= */ false);
        }

        static Result written(NoteLine line, Optional<StoredEntry> replaced) {
            return new Result(
                    replaced.isPresent() ? Tally.Outcome.REPLACED : Tally.Outcome.ADDED,
                    line.id(),
                    replaced.isPresent(),
                    /* isKeptOut= */ false);
        }
    }

    private final PendingWrites writes;
    private final NoteEntries entries;
    private final Context note;
    private final Set<String> erased;

    LineWriter(PendingWrites writes, NoteEntries entries, Context note) throws IOException {
        this.writes = writes;
        this.entries = entries;
        this.note = note;
        erased = writes.erasedIn(note.target().partition());
    }

    Result write(NoteLine line, Optional<KnownNotes.Line> earlier) throws IOException {
        if (earlier.isPresent() && erased.contains(earlier.get().id())) {
            return keptOut(line, earlier.get(), earlier.get().id());
        }
        Optional<StoredEntry> old = earlier.isEmpty()
                ? Optional.empty()
                : entries.find(earlier.get().id());
        if (old.isEmpty()) {
            return addOrBringBack(line, Optional.empty());
        }
        return old.get().id().equals(line.id())
                ? keep(line, old.get())
                : replace(line, earlier.orElseThrow(), old.get());
    }

    private Result keep(NoteLine line, StoredEntry stored) throws IOException {
        Optional<Instant> date = note.date()
                .filter(day -> Duration.between(day, stored.entry().at()).abs().compareTo(ZONES_APART) >= 0);
        if (date.isEmpty() || note.sight() != Sight.SEEN_BEFORE) {
            return Result.unchanged(line.id());
        }
        entries.change(line.id(), entry -> dated(entry, Optional.empty()));
        return Result.written(line, Optional.of(stored));
    }

    private Result replace(NoteLine line, KnownNotes.Line earlier, StoredEntry old) throws IOException {
        List<StoredEntry> versions = entries.versionsFrom(old);
        StoredEntry latest = versions.get(versions.size() - 1);
        if (versions.stream().anyMatch(version -> version.id().equals(line.id()))) {
            return Result.unchanged(line.id());
        }
        boolean isHere = latest.partition().equals(note.target().partition());
        if (entries.isOverruled(latest)) {
            if (isHere && latest.entry().has(Entry.NOTE)) {
                // So that a machine which first sees the note under its new name finds this entry too.
                entries.change(latest.id(), this::inThisNote);
            }
            return keptOut(line, earlier, latest.id());
        }
        boolean mayBeBehind = versions.size() > 1 || note.sight() != Sight.SEEN_BEFORE;
        boolean isStillBehind = earlier.body().equals(line.fingerprint())
                && old.entry()
                        .get(Entry.BODY)
                        .filter(body -> !body.equals(earlier.body()))
                        .isPresent();
        if (isStillBehind
                || (mayBeBehind
                        && note.isOlderThan(latest.entry())
                        && latest.entry().has(Entry.NOTE))) {
            return Result.unchanged(old.id());
        }
        boolean replaces =
                latest.partition().local() == note.target().partition().local()
                        && !entries.isHidden(latest.id())
                        && !note.sharedIds().contains(latest.id());
        return addOrBringBack(line, Optional.of(latest).filter(any -> replaces));
    }

    private Result addOrBringBack(NoteLine line, Optional<StoredEntry> replaced) throws IOException {
        if (writes.has(line.id())) {
            return bringBack(line, replaced);
        }
        if (Stream.of(line.id(), line.fingerprint(), line.formerId()).anyMatch(erased::contains)
                || (replaced.isEmpty() && isKnownByText(line))) {
            return Result.skipped(line.id());
        }
        Entry entry = inThisNote(Entry.of(line.id(), note.changedAt(), line.text(), Origin.IMPORT))
                .with(Entry.BODY, line.fingerprint());
        writes.add(note.target(), line.layer(), replacing(dated(entry, replaced), replaced));
        return Result.written(line, replaced);
    }

    /** The line has an entry already: it was there before, or another machine has imported it. */
    private Result bringBack(NoteLine line, Optional<StoredEntry> replaced) throws IOException {
        Optional<StoredEntry> existing = entries.find(line.id());
        boolean isHidden = entries.isHidden(line.id());
        if (existing.isEmpty()
                || entries.isOverruled(existing.get())
                || (isHidden ? note.sight() != Sight.SEEN_BEFORE : replaced.isEmpty())) {
            return Result.skipped(line.id());
        }
        for (StoredEntry later : entries.replacementsOf(line.id())) {
            writes.change(
                    later,
                    entry -> entry.with(
                            Entry.SUPERSEDES,
                            entry.ids(Entry.SUPERSEDES).stream()
                                    .filter(id -> !id.equals(line.id()))
                                    .collect(joining(","))));
        }
        entries.change(line.id(), entry -> {
            Entry shown = NoteEntries.isRetired(entry)
                    ? entry.without(Entry.FORGOTTEN).without(Entry.RETIRED)
                    : entry;
            return replacing(isHidden ? inThisNote(dated(shown, replaced)) : shown, replaced);
        });
        return Result.written(line, replaced);
    }

    /** Returns whether the user has stated it already, has overruled it in another scope, or has it in global memory. */
    private boolean isKnownByText(NoteLine line) throws IOException {
        EntryFilter sameText =
                EntryFilter.sameText(line.text()).or(new EntryFilter.Has(EntryFilter.Key.FINGERPRINT, line.former()));
        for (StoredEntry same : writes.find(sameText)) {
            boolean isSeenHere = same.partition().isGlobal()
                    || same.partition().key().equals(note.target().partition().key());
            boolean isImported = same.entry().hasOrigin(Origin.IMPORT);
            boolean standsForIt = !isImported
                    || (same.partition().isGlobal()
                            && !note.target().partition().isGlobal()
                            && !entries.isHidden(same.id()));
            boolean isForgotten = same.entry().has(Entry.FORGOTTEN) && !NoteEntries.isRetired(same.entry());
            if (isForgotten || (isSeenHere && (standsForIt || entries.isOverruled(same)))) {
                return true;
            }
        }
        return false;
    }

    private static Result keptOut(NoteLine line, KnownNotes.Line earlier, String id) {
        return new Result(
                Tally.Outcome.SKIPPED,
                id,
                /* continues= */ true,
                /* isKeptOut= */ !earlier.body().equals(line.fingerprint()));
    }

    private Entry inThisNote(Entry entry) {
        return entry.with(Entry.SOURCE, note.source()).with(Entry.NOTE, note.id());
    }

    /** A line that only has a new heading is no newer than it was. */
    private Entry dated(Entry entry, Optional<StoredEntry> replaced) {
        Instant changedAt = note.changedAt().truncatedTo(ChronoUnit.MILLIS);
        Optional<Instant> unchangedSince = replaced.map(StoredEntry::entry)
                .filter(old ->
                        old.ending(entry.get(Entry.BODY).orElse("")::equals).isPresent())
                .map(Entry::at);
        Instant at = note.date().or(() -> unchangedSince).orElse(changedAt);
        return new Entry(entry.id(), at, entry.text(), entry.attributes())
                .with(Entry.EDITED, at.equals(changedAt) ? "" : changedAt.toString());
    }

    private static Entry replacing(Entry entry, Optional<StoredEntry> replaced) {
        if (replaced.isEmpty()) {
            return entry;
        }
        String superseded = Stream.concat(
                        entry.ids(Entry.SUPERSEDES).stream(),
                        Stream.of(replaced.get().id()))
                .distinct()
                .collect(joining(","));
        return entry.with(Entry.SUPERSEDES, superseded)
                .withPinned(replaced.get().entry().has(Entry.PINNED));
    }
}
