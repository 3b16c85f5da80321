package dev.gearloop.memory.sync;

import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.memory.store.file.WorkspaceFiles;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Failures;
import dev.gearloop.support.FileStamp;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RepositoryState;
import org.jspecify.annotations.Nullable;

/** One commit of what has changed in the files. What looks like a loss is restored from the last commit, never recorded. */
final class Commit {
    private final StoreFiles store;
    private final Git git;
    private final Map<String, FileStamp> stamps = new HashMap<>();
    private final List<String> restored = new ArrayList<>();
    private final Map<String, String> heldBack = new TreeMap<>();

    /** What was done, and which files stay out of git until they are corrected, each with the reason. */
    record Result(boolean committed, List<String> restored, Map<String, String> heldBack) {}

    Commit(StoreFiles store, Git git) {
        this.store = store;
        this.git = git;
    }

    static boolean holdsEntries(String path) {
        return EntryLocation.parse(path).isPresent() || path.endsWith("/" + WorkspaceFiles.FILE);
    }

    /** The caller holds the store's lock. */
    Result run() throws IOException {
        Ref branch = git.repository.exactRef(Constants.HEAD);
        if (branch == null || !branch.isSymbolic() || git.repository.getRepositoryState() != RepositoryState.SAFE) {
            throw new IOException("The repository " + store.root()
                    + " is not on a branch, or is in the middle of a merge; finish that with git");
        }
        Optional<ObjectId> head = git.resolve(Constants.HEAD);
        Map<String, ObjectId> before = git.files(head);
        Map<String, ObjectId> after = new TreeMap<>(before);
        DirCache index = git.readIndex();
        boolean indexIsStale = index.getEntryCount() != before.size();
        for (String path : paths(before.keySet())) {
            try {
                FileStamp stamp = FileStamp.of(store.resolve(path));
                DirCacheEntry known = index.getEntry(path);
                if (known == null
                        || !known.getObjectId().equals(before.get(path))
                        || known.getLength() != stamp.size()
                        || !known.getLastModifiedInstant().equals(stamp.modifiedAt())) {
                    indexIsStale = true;
                    after.put(path, record(path, before.get(path), stamp));
                }
                stamps.put(path, stamp);
            } catch (IOException e) {
                heldBack.put(path, Failures.explain(e));
            }
        }
        List<String> changed = after.keySet().stream()
                .filter(path -> !Objects.equals(after.get(path), before.get(path)))
                .toList();
        if (!changed.isEmpty()) {
            git.move(
                    Constants.HEAD,
                    git.commit(
                            after,
                            head.stream().toList(),
                            "Update " + (changed.size() == 1 ? changed.get(0) : changed.size() + " files")));
        }
        if (indexIsStale) {
            git.writeIndex(after, stamps);
        }
        return new Result(!changed.isEmpty(), restored, heldBack);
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
        if (path.endsWith(".json") && !TreeMerge.json(content).isObject()) {
            throw new IOException("it is not valid JSON");
        }
        return git.insert(holdsEntries(path) ? complete(path, content, committed, stamp) : content);
    }

    private byte[] complete(String path, byte[] content, @Nullable ObjectId committed, FileStamp stamp)
            throws IOException {
        MemoryFile present = MemoryFile.parse(content, path, stamp.modifiedAt());
        if (present.refusal().isPresent()) {
            throw new IOException(present.refusal().get());
        }
        MemoryFile earlier = MemoryFile.parse(git.read(committed), path, stamp.modifiedAt());
        boolean replacedOrDamaged = !present.created().equals(earlier.created())
                || present.torn()
                || present.damage().size() > earlier.damage().size();
        MemoryFile whole =
                committed != null && replacedOrDamaged && earlier.refusal().isEmpty()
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

    private Set<String> paths(Set<String> committed) throws IOException {
        Set<String> paths = new TreeSet<>(committed);
        for (String top : List.of("global", "workspaces")) {
            if (Files.isDirectory(store.root().resolve(top), LinkOption.NOFOLLOW_LINKS)) {
                try (Stream<Path> files = Files.find(
                        store.root().resolve(top),
                        Integer.MAX_VALUE,
                        (file, attributes) -> attributes.isRegularFile())) {
                    files.map(file -> store.root().relativize(file).toString().replace(File.separatorChar, '/'))
                            .filter(path -> !path.contains("/.")
                                    && (path.endsWith(".md") || path.endsWith(".json"))
                                    && Git.isSafe(path))
                            .forEach(paths::add);
                }
            }
        }
        return paths;
    }
}
