package dev.gearloop.memory.importer.notes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.importer.run.Tally;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The lines and the notes that have left their places since the last import. They may turn up elsewhere. */
final class Departures {
    // A line that many notes have, as a template's does, does not tell which of them was renamed.
    private static final int MAX_NOTES_OF_A_LINE = 8;

    private final Map<Path, KnownNotes.Known> notes;
    private final Map<String, List<Path>> notesByBody = new HashMap<>();
    private final Map<String, List<Path>> notesByFileName = new HashMap<>();
    private final Map<String, Set<KnownNotes.Line>> linesByBody = new HashMap<>();
    private final Map<KnownNotes.Line, Set<String>> overruled = new LinkedHashMap<>();
    private final Map<String, Tally.Outcome> taken = new HashMap<>();

    Departures(Map<Path, KnownNotes.Known> removedNotes) {
        notes = new LinkedHashMap<>(removedNotes);
        notes.forEach((path, note) -> {
            notesByFileName
                    .computeIfAbsent(String.valueOf(path.getFileName()), name -> new ArrayList<>())
                    .add(path);
            for (KnownNotes.Line line : note.lineList()) {
                notesByBody
                        .computeIfAbsent(line.body(), body -> new ArrayList<>())
                        .add(path);
            }
        });
    }

    void add(KnownNotes.Line line) {
        linesByBody.computeIfAbsent(line.body(), body -> new HashSet<>()).add(line);
    }

    /** Adds a line that the user has overruled, with its terms. It is known even if it turns up edited. */
    void addOverruled(KnownNotes.Line line, Set<String> terms) {
        overruled.put(line, terms);
    }

    Map<KnownNotes.Line, Set<String>> overruled() {
        return overruled;
    }

    /** Returns the one line with this body that has left another note. */
    Optional<KnownNotes.Line> movedLine(String body) {
        Set<KnownNotes.Line> lines = linesByBody.getOrDefault(body, Set.of());
        return lines.size() == 1
                ? lines.stream().filter(line -> !isReplaced(line.id())).findFirst()
                : Optional.empty();
    }

    /** Records that a line goes on in some note, as it is or through a successor. */
    void take(String id, Tally.Outcome outcome) {
        taken.putIfAbsent(id, outcome);
    }

    boolean isReplaced(String id) {
        return taken.get(id) == Tally.Outcome.REPLACED;
    }

    boolean isTaken(String id) {
        return taken.containsKey(id);
    }

    /** Returns the removed note that shares half of its lines with a new one, and forgets it. */
    Optional<Map.Entry<Path, KnownNotes.Known>> takeRenamed(Path file, List<NoteLine> lines) {
        Set<String> bodies = lines.stream().map(NoteLine::fingerprint).collect(toSet());
        // Those of the same name come first, so that they win among equals.
        List<Path> candidates = Stream.concat(
                        Stream.of(notesByFileName.get(String.valueOf(file.getFileName()))),
                        bodies.stream().map(notesByBody::get))
                .filter(paths -> paths != null && paths.size() <= MAX_NOTES_OF_A_LINE)
                .flatMap(List::stream)
                .distinct()
                .filter(notes::containsKey)
                .toList();
        Optional<Path> best = Optional.empty();
        long mostShared = 0;
        for (Path path : candidates) {
            List<KnownNotes.Line> old = requireNonNull(notes.get(path)).lineList();
            long shared =
                    old.stream().filter(line -> bodies.contains(line.body())).count();
            if (shared > mostShared && 2 * shared >= Math.min(old.size(), lines.size())) {
                best = Optional.of(path);
                mostShared = shared;
            }
        }
        return best.map(path -> Map.entry(path, requireNonNull(notes.remove(path))));
    }

    /** Returns the removed notes that were not renamed. */
    Map<Path, KnownNotes.Known> removedNotes() {
        return notes;
    }
}
