package dev.gearloop.memory.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Failures;
import dev.gearloop.support.FileStamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.jspecify.annotations.Nullable;

/** One commit of what has changed in the files. What looks like a loss is restored or held back, never recorded. */
final class Commit {
    // A file that was cut at the end of a line looks exactly like one from which somebody deleted entries.
    private static final int MANY_ENTRIES = 10;
    private static final int SEVERAL_ENTRIES = 3;
    private static final int ENTRIES_AT_THE_END = 2;

    private static final Pattern CONFLICT_MARKER = Pattern.compile("(?m)^(<{7}|>{7}) ");

    /**
     * What was done.
     *
     * @param heldBack the files that stay out of git until they are corrected, each with the reason
     * @param shortened the files that were committed without their last entry, each with its id
     */
    record Result(
            boolean committed, List<String> restored, Map<String, String> heldBack, Map<String, String> shortened) {}

    private final Map<String, String> shortened = new TreeMap<>();

    private final Map<String, FileStamp> stamps = new HashMap<>();

    private final List<String> restored = new ArrayList<>();

    private final Map<String, String> heldBack = new TreeMap<>();

    private final StoreFiles store;
    private final Git git;
    private final Deletions deletions;

    Commit(StoreFiles store, Git git, Deletions deletions) {
        this.store = store;
        this.git = git;
        this.deletions = deletions;
    }

    /** The caller holds the store's lock. */
    Result run() throws IOException {
        git.requireNoObstacle();
        // Before anything moves: the user's git would otherwise commit on top of a branch that has changed under it.
        git.awaitLock("index");
        Optional<ObjectId> head = git.resolve(Constants.HEAD);
        Map<String, TreeEntry> before = git.tree(head);
        Map<String, ObjectId> committed = TreeEntry.files(before);
        NavigableMap<String, TreeEntry> after = new TreeMap<>(before);
        DirCache index = git.readIndex();
        boolean indexIsStale = false;
        for (String path : managedPaths(committed.keySet())) {
            try {
                FileStamp stamp = FileStamp.of(store.resolve(path));
                if (stamp.equals(FileStamp.MISSING) && StorePaths.isStrayCopy(path)) {
                    // Deleting it is what memory_status advises.
                    indexIsStale = true;
                    after.remove(path);
                } else if (!isUnchanged(index.getEntry(path), committed.get(path), stamp)) {
                    indexIsStale = true;
                    after.put(path, TreeEntry.file(record(path, committed.get(path), stamp), before.get(path)));
                }
                stamps.put(path, stamp);
            } catch (IOException e) {
                heldBack.put(path, Failures.explain(e));
            }
        }
        TreeEntry.removeLinksInPlaceOfFolders(after);

        List<String> changed = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(path -> !Objects.equals(after.get(path), before.get(path)))
                .toList();
        if (!changed.isEmpty()) {
            String message = "Update " + (changed.size() == 1 ? changed.get(0) : changed.size() + " files");
            git.move(Constants.HEAD, git.commit(after, head.stream().toList(), message));
        }
        if (indexIsStale) {
            git.writeIndex(before, after, stamps);
        }
        return new Result(!changed.isEmpty(), restored, heldBack, shortened);
    }

    private static boolean isUnchanged(@Nullable DirCacheEntry known, @Nullable ObjectId committed, FileStamp stamp) {
        return known != null
                && known.getObjectId().equals(committed)
                && known.getLength() == stamp.size()
                && known.getLastModifiedInstant().equals(stamp.modifiedAt());
    }

    private ObjectId record(String path, @Nullable ObjectId committed, FileStamp stamp) throws IOException {
        Path file = store.resolve(path);
        if (committed != null && stamp.equals(FileStamp.MISSING)) {
            DurableFiles.replaceUnderLock(file, git.read(committed));
            restored.add(path);
            return committed;
        }
        if (stamp.size() > StoreFiles.MAX_FILE_BYTES) {
            throw new IOException("it is larger than the limit of 16 MB");
        }
        byte[] content = DurableFiles.read(file);
        if (committed != null && committed.equals(new ObjectInserter.Formatter().idFor(Constants.OBJ_BLOB, content))) {
            return committed;
        }
        if (CONFLICT_MARKER.matcher(new String(content, UTF_8)).find()) {
            throw new IOException("it has git's conflict markers in it; resolve the conflict");
        }
        if (path.endsWith(".json") && !TreeMerge.json(content).isObject()) {
            throw new IOException("it is not valid JSON");
        }
        return git.insert(StorePaths.holdsEntries(path) ? complete(path, content, committed, stamp) : content);
    }

    /** Returns a memory file as it is to be committed: with every id written down, and with what it lost by damage. */
    private byte[] complete(String path, byte[] content, @Nullable ObjectId committed, FileStamp stamp)
            throws IOException {
        MemoryFile present = MemoryFile.parse(content, path, stamp.modifiedAt());
        if (present.refusal().isPresent()) {
            throw new IOException(present.refusal().get());
        }
        MemoryFile earlier = MemoryFile.parse(git.read(committed), path, stamp.modifiedAt());
        MemoryFile whole = committed != null && earlier.refusal().isEmpty() && needsRestoring(path, earlier, present)
                ? EntryMerge.restore(earlier, present)
                : present;
        if (whole.entries().size() > present.entries().size()) {
            restored.add(path);
        }
        if (whole.equals(present) && present.isComplete() && !present.torn()) {
            return content;
        }
        byte[] repaired = whole.render();
        DurableFiles.replaceUnderLock(store.resolve(path), repaired);
        return repaired;
    }

    private boolean needsRestoring(String path, MemoryFile earlier, MemoryFile present) throws IOException {
        if (!present.created().equals(earlier.created())
                || present.torn()
                || present.damage().size() > earlier.damage().size()) {
            return true;
        }
        Set<String> kept = present.entries().stream().map(Entry::id).collect(toSet());
        List<String> ids = earlier.entries().stream().map(Entry::id).toList();
        long lost = ids.stream().filter(id -> !kept.contains(id)).count();
        int lostAtTheEnd = 0;
        while (lostAtTheEnd < ids.size() && !kept.contains(ids.get(ids.size() - 1 - lostAtTheEnd))) {
            lostAtTheEnd++;
        }
        // Goals and links are replaced all the time.
        boolean lasting = EntryLocation.parse(path)
                .filter(location -> location.layer() != Layer.WORKING)
                .isPresent();
        boolean large = lasting
                && (lost >= MANY_ENTRIES
                        || lostAtTheEnd >= ENTRIES_AT_THE_END
                        || (lost >= SEVERAL_ENTRIES
                                && 2 * lost > earlier.entries().size()));
        if (large && deletions == Deletions.HOLD) {
            throw new IOException(
                    lost + " of its " + earlier.entries().size()
                            + " entries are gone. Call memory_sync with deletions=confirm if you deleted them, or with deletions=restore to get them back");
        }
        if (lasting && !large && lostAtTheEnd > 0) {
            shortened.put(path, ids.get(ids.size() - 1));
        }
        return large && deletions == Deletions.RESTORE;
    }

    private Set<String> managedPaths(Set<String> committed) throws IOException {
        Set<String> paths = new TreeSet<>(committed);
        paths.addAll(StorePaths.list(store.root(), Integer.MAX_VALUE));
        paths.removeIf(path -> !StorePaths.isManaged(path));
        return paths;
    }
}
