package dev.gearloop.memory.importer.notes;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.importer.run.Tally;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The lines that their notes no longer have. They are retired last, since they may turn up in another note. */
final class Leftovers {
    private record Leftover(KnownNotes.Line line, Path file, String source) {}

    private final KnownNotes known;
    private final NoteEntries entries;
    private final List<Leftover> leftovers = new ArrayList<>();

    Leftovers(KnownNotes known, NoteEntries entries) {
        this.known = known;
        this.entries = entries;
    }

    void add(KnownNotes.Line line, Path file, String source) {
        leftovers.add(new Leftover(line, file, source));
    }

    /** A retired entry is marked as forgotten, which every release understands. What the user has pinned stays. */
    void retire(Departures departures, Tally tally, Clock clock) throws IOException {
        String now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
        known.absent().removeIf(line -> departures.isTaken(line.id()));
        Map<Path, Set<String>> shared = new HashMap<>();
        Set<String> retired = new HashSet<>();
        for (Leftover leftover : leftovers) {
            String id = leftover.line().id();
            StoredEntry stored = entries.find(id).orElse(null);
            if (stored == null
                    || departures.isTaken(id)
                    || shared.computeIfAbsent(leftover.file(), file -> known.sharedIds(file, leftover.source()))
                            .contains(id)) {
                continue;
            }
            if (entries.isOverruled(stored) || stored.entry().has(Entry.PINNED)) {
                known.absent().add(leftover.line());
                if (!entries.isOverruled(stored) && !entries.isHidden(id)) {
                    tally.notice(
                            stored.entry().get(Entry.SOURCE).orElse(id),
                            "the line of the pinned entry " + id + " is gone. The entry stays until you forget it");
                }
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
