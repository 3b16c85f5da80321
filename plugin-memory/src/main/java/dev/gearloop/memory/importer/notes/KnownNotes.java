package dev.gearloop.memory.importer.notes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.importer.source.SourceFolder;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.support.FileStamp;
import dev.gearloop.support.JsonStateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.TreeMap;

/** What this machine last saw of the notes that it imported into one partition. If that is lost, {@link NoteHistory} finds most of it in the store. */
public final class KnownNotes {
    /** A line as it was last seen: the entry that stands for it, and the fingerprint of its body. */
    record Line(String id, String body) {}

    /**
     * One note. It stays known after it is removed, so that its entries return with it.
     *
     * @param id see {@link Entry#NOTE}
     * @param source the path that its entries name
     * @param stamp empty once it is removed
     * @param mount the folder at which its file system was mounted, or empty
     * @param lines ids and fingerprints, with spaces between them, since a large vault has hundreds of thousands
     */
    record Known(String id, String source, String stamp, String mount, String lines) {
        List<Line> lineList() {
            List<Line> list = new ArrayList<>();
            for (StringTokenizer words = new StringTokenizer(lines); words.hasMoreTokens(); ) {
                list.add(new Line(words.nextToken(), words.nextToken()));
            }
            return list;
        }

        static String spell(List<Line> lines) {
            return lines.stream().map(line -> line.id() + " " + line.body()).collect(joining(" "));
        }
    }

    /**
     * The file's content.
     *
     * @param notes by their absolute paths
     * @param absent the lines that the user corrected, forgot or pinned, and that are in no note at present
     */
    record Saved(Map<String, Known> notes, List<Line> absent) {}

    private final JsonStateFile<Saved> file;
    private final Map<String, Known> notes;
    private final Set<Line> absent;
    private final Map<String, Set<String>> pathsBySource = new HashMap<>();

    public KnownNotes(PluginContext context, Partition partition) throws IOException {
        file = StateFiles.of(
                context, "notes-" + Ids.derived(partition.key()), Saved.class, new Saved(Map.of(), List.of()));
        Saved saved = file.read();
        notes = new TreeMap<>();
        absent = new LinkedHashSet<>(saved.absent());
        saved.notes().forEach((path, note) -> put(Path.of(path), note));
    }

    /** Returns whether no note was added, changed or removed. It reads none. */
    public boolean isUpToDate(SourceFolder folder, OverruledLines overruled) {
        return folder.files().stream().allMatch(note -> isUnchanged(note.path(), overruled))
                && (!folder.isWhole() || removedFrom(folder).isEmpty());
    }

    public void save() throws IOException {
        file.update(before -> new Saved(notes, List.copyOf(absent)));
    }

    static String stampOf(Path note) {
        return FileStamp.withChangeTime(note).format();
    }

    boolean isUnchanged(Path note, OverruledLines overruled) {
        return get(note)
                .filter(known -> known.stamp().equals(stampOf(note) + overruled.stampOf(known.source())))
                .isPresent();
    }

    Optional<Known> get(Path note) {
        return Optional.ofNullable(notes.get(note.toString()));
    }

    void put(Path note, Known known) {
        notes.put(note.toString(), known);
        pathsBySource.computeIfAbsent(known.source(), source -> new HashSet<>()).add(note.toString());
    }

    void markRemoved(Path note) {
        notes.computeIfPresent(note.toString(), (path, was) -> new Known(was.id(), was.source(), "", "", ""));
    }

    Set<Line> absent() {
        return absent;
    }

    /** Returns the notes that are gone from a folder. Those of a file system that is not mounted are not gone. */
    Map<Path, Known> removedFrom(SourceFolder folder) {
        Set<Path> present = folder.files().stream().map(SourceFolder.File::path).collect(toSet());
        Set<String> mounts = folder.files().stream()
                .flatMap(note -> note.mount().stream())
                .map(Path::toString)
                .collect(toSet());
        Map<Path, Known> removed = new LinkedHashMap<>();
        notes.forEach((name, known) -> {
            Path note = Path.of(name);
            boolean isInReach = folder.isWhole()
                    ? note.startsWith(folder.root())
                    : folder.root().equals(note.getParent());
            boolean isMounted = known.mount().isEmpty()
                    || mounts.contains(known.mount())
                    || folder.root().startsWith(known.mount());
            if (isInReach
                    && isMounted
                    && !known.stamp().isEmpty()
                    && !present.contains(note)
                    && Files.notExists(note)) {
                removed.put(note, known);
            }
        });
        return removed;
    }

    /** Returns the entries that a note's {@link #namesakes} have. */
    Set<String> sharedIds(Path note, String source) {
        return namesakes(note, source).stream()
                .flatMap(other -> other.lineList().stream())
                .map(Line::id)
                .collect(toSet());
    }

    boolean hasSeen(String noteId, String source) {
        return pathsBySource.getOrDefault(source, Set.of()).stream()
                .anyMatch(path -> requireNonNull(notes.get(path)).id().equals(noteId));
    }

    /** Returns the other files that exist under the same name, as two projects' {@code CLAUDE.md} do. They can share entries. */
    List<Known> namesakes(Path note, String source) {
        return pathsBySource.getOrDefault(source, Set.of()).stream()
                .filter(path -> !path.equals(note.toString()) && Files.exists(Path.of(path)))
                .map(path -> requireNonNull(notes.get(path)))
                .toList();
    }
}
