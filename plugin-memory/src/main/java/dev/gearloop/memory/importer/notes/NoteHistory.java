package dev.gearloop.memory.importer.notes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.importer.run.PendingWrites;
import dev.gearloop.memory.retrieval.EntryFilter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the earlier entries of a note that this machine has not seen: another machine imported it, or release 0.1.0 did,
 * or its folder has moved. A name proves nothing, so they must also share half of their lines. Even that two projects'
 * {@code CLAUDE.md} may do, so lines that this note lacks count only if its folder has the same name, or
 * if this machine knew the note in a place that is gone.
 */
final class NoteHistory {
    /**
     * Those entries.
     *
     * @param known their note, with an empty id if this one needs its own
     * @param isAhead whether they are from a later version of the note than this copy
     */
    record Found(KnownNotes.Known known, boolean isAhead) {}

    private record NoteKey(String note, String source, Instant importedAt) {}

    private static final int FOLDER_MARK_LENGTH = 4;

    private final PendingWrites writes;
    private final NoteEntries entries;
    private final KnownNotes known;
    private final Map<EntryFilter, Map<NoteKey, List<StoredEntry>>> commonNames = new HashMap<>();

    NoteHistory(PendingWrites writes, NoteEntries entries, KnownNotes known) {
        this.writes = writes;
        this.entries = entries;
        this.known = known;
    }

    Optional<Found> find(Path file, String name, List<NoteLine> lines, Set<String> partitionKeys) throws IOException {
        Optional<Found> best = Optional.empty();
        int mostShared = 0;
        for (Map.Entry<NoteKey, List<StoredEntry>> group :
                byNote(name, partitionKeys).entrySet()) {
            NoteKey key = group.getKey();
            boolean mayBeThisFile =
                    key.source().length() > name.length() ? endsWith(key.source(), name) : endsWith(name, key.source());
            if (!mayBeThisFile
                    || known.namesakes(file, key.source()).stream()
                            .anyMatch(other -> other.id().equals(key.note()))) {
                continue;
            }
            Set<String> marks = lines.stream()
                    .flatMap(line -> Stream.of(line.fingerprint(), line.formerId()))
                    .collect(toSet());
            List<KnownNotes.Line> standing = new ArrayList<>();
            Set<String> outdated = new HashSet<>();
            Set<String> overruled = new HashSet<>();
            for (StoredEntry stored : group.getValue()) {
                String body = fingerprintOf(stored.entry(), marks);
                if (entries.isOverruled(stored)) {
                    overruled.add(stored.id());
                }
                if (!entries.isHidden(stored.id()) || overruled.contains(stored.id())) {
                    standing.add(new KnownNotes.Line(stored.id(), body));
                } else if (marks.contains(body)) {
                    outdated.add(body);
                }
            }
            standing.forEach(line -> outdated.remove(line.body()));
            int shared = outdated.size()
                    + (int) standing.stream()
                            .filter(line -> marks.contains(line.body()) || marks.contains(line.id()))
                            .count();
            if (shared > mostShared && 2 * shared >= Math.min(standing.size(), lines.size())) {
                mostShared = shared;
                boolean isSameNote = key.note().isEmpty()
                        || key.source().contains("/")
                        || key.note().startsWith(folderMark(file))
                        || known.hasSeen(key.note(), key.source());
                if (!isSameNote) {
                    standing.removeIf(line -> !marks.contains(line.body()) && !overruled.contains(line.id()));
                }
                String source = key.note().isEmpty() ? name : key.source();
                best = Optional.of(new Found(
                        new KnownNotes.Known(
                                isSameNote ? key.note() : "", source, "", "", KnownNotes.Known.spell(standing)),
                        !outdated.isEmpty()));
            }
        }
        return best;
    }

    /** Returns an id for a new note. Machines that first see the same note make the same one. */
    static String newId(Path file, List<NoteLine> lines) {
        return folderMark(file) + Ids.derived(lines.stream().map(NoteLine::id).toArray(String[]::new));
    }

    private static String folderMark(Path file) {
        return Ids.derived(String.valueOf(requireNonNull(file.getParent()).getFileName()))
                .substring(0, FOLDER_MARK_LENGTH);
    }

    // Release 0.1.0 recorded only a file's name, but gave all its entries the file's time.
    private Map<NoteKey, List<StoredEntry>> byNote(String name, Set<String> partitionKeys) throws IOException {
        EntryFilter filter = EntryFilter.importedFrom(name).and(EntryFilter.partitions(partitionKeys));
        Map<NoteKey, List<StoredEntry>> groups = commonNames.get(filter);
        if (groups == null) {
            groups = writes.find(filter).stream()
                    .collect(groupingBy(stored -> keyOf(stored.entry()), LinkedHashMap::new, Collectors.toList()));
            // A vault can have an index.md in every folder.
            if (groups.size() > 1) {
                commonNames.put(filter, groups);
            }
        }
        return groups;
    }

    private static NoteKey keyOf(Entry entry) {
        return new NoteKey(
                entry.get(Entry.NOTE).orElse(""),
                entry.get(Entry.SOURCE).orElse(""),
                entry.has(Entry.NOTE) ? Instant.EPOCH : entry.at());
    }

    private static String fingerprintOf(Entry entry, Set<String> wanted) {
        return entry.get(Entry.BODY)
                .orElseGet(() -> Ids.fingerprint(entry.ending(wanted::contains).orElse(entry.text())));
    }

    private static boolean endsWith(String path, String end) {
        return path.endsWith(end)
                && (path.length() == end.length() || path.charAt(path.length() - end.length() - 1) == '/');
    }
}
