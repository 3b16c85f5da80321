package dev.gearloop.memory.sync;

import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.FileStamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.file.PathUtils;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheBuilder;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.errors.CorruptObjectException;
import org.eclipse.jgit.internal.storage.file.FileRepository;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectChecker;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.jspecify.annotations.Nullable;

/** The store's repository, worked on as plain objects: no filter, hook, attribute or signing setting has a say. */
final class Git implements AutoCloseable {
    private static final Duration STALE_LOCK = Duration.ofSeconds(2);

    final FileRepository repository;
    private final Clock clock;

    Git(Path root, Clock clock) throws IOException {
        GitEnvironment.install();
        repository = (FileRepository) new FileRepositoryBuilder()
                .setWorkTree(root.toFile())
                .setMustExist(true)
                .build();
        this.clock = clock;
    }

    /** Creates the repository whole or not at all. The caller holds the store's lock. */
    static void create(Path root) throws IOException {
        GitEnvironment.install();
        Path draft = root.resolve(".git-draft");
        DurableFiles.createParent(draft);
        if (Files.exists(draft)) {
            PathUtils.deleteDirectory(draft);
        }
        try (Repository created = new FileRepositoryBuilder()
                .setWorkTree(draft.toFile())
                .setInitialBranch("main")
                .build()) {
            created.create();
        } catch (org.eclipse.jgit.api.errors.InvalidRefNameException e) {
            throw new IllegalStateException(e);
        }
        Files.move(draft.resolve(".git"), root.resolve(".git"), StandardCopyOption.ATOMIC_MOVE);
        Files.delete(draft);
    }

    /** Returns whether a path from a tree may become a file of the store. */
    static boolean isSafe(String path) {
        try {
            new ObjectChecker().setSafeForMacOS(true).checkPath(path);
            return !path.contains("\\") && !path.matches("(?is)local(/.*)?|[a-z]:.*|(.*/)?(git~1|\\.git[. ]+)(/.*)?");
        } catch (CorruptObjectException unsafe) {
            return false;
        }
    }

    Optional<ObjectId> resolve(String reference) throws IOException {
        return Optional.ofNullable(repository.exactRef(reference)).map(Ref::getObjectId);
    }

    /** Returns a commit's plain files. Links, submodules and unsafe paths are left out. */
    Map<String, ObjectId> files(Optional<ObjectId> commit) throws IOException {
        Map<String, ObjectId> files = new TreeMap<>();
        if (commit.isPresent()) {
            try (TreeWalk walk = new TreeWalk(repository)) {
                walk.addTree(repository.parseCommit(commit.get()).getTree());
                walk.setRecursive(true);
                while (walk.next()) {
                    if ((walk.getRawMode(0) & FileMode.TYPE_MASK) == FileMode.TYPE_FILE
                            && isSafe(walk.getPathString())) {
                        files.put(walk.getPathString(), walk.getObjectId(0));
                    }
                }
            }
        }
        return files;
    }

    byte[] read(@Nullable ObjectId blob) throws IOException {
        return blob == null ? new byte[0] : repository.open(blob).getBytes((int) StoreFiles.MAX_FILE_BYTES);
    }

    ObjectId insert(byte[] content) throws IOException {
        try (ObjectInserter inserter = repository.newObjectInserter()) {
            return inserter.insert(Constants.OBJ_BLOB, content);
        }
    }

    ObjectId commit(Map<String, ObjectId> files, List<ObjectId> parents, String message) throws IOException {
        DirCache tree = DirCache.newInCore();
        fill(tree, files, Map.of());
        try (ObjectInserter inserter = repository.newObjectInserter()) {
            PersonIdent author =
                    new PersonIdent("Gearloop", "memory@gearloop.invalid", clock.instant(), clock.getZone());
            CommitBuilder commit = new CommitBuilder();
            commit.setTreeId(tree.writeTree(inserter));
            commit.setParentIds(parents);
            commit.setAuthor(author);
            commit.setCommitter(author);
            commit.setMessage(message + "\n");
            return inserter.insert(commit);
        }
    }

    /** Moves a reference. The caller holds the lock that covers it. */
    void move(String reference, ObjectId target) throws IOException {
        RefUpdate update = repository.updateRef(reference);
        clearStaleLock(update.getRef().getLeaf().getName());
        clearStaleLock(reference);
        update.setNewObjectId(target);
        RefUpdate.Result result = update.forceUpdate();
        if (!Set.of(
                        RefUpdate.Result.NEW,
                        RefUpdate.Result.FORCED,
                        RefUpdate.Result.FAST_FORWARD,
                        RefUpdate.Result.NO_CHANGE)
                .contains(result)) {
            throw new IOException("Cannot update " + reference + " in " + repository.getDirectory() + ": " + result);
        }
    }

    /** Returns git's own record of which files are unchanged. A damaged one is as good as none. */
    DirCache readIndex() {
        try {
            return DirCache.read(repository.getIndexFile(), repository.getFS());
        } catch (IOException | RuntimeException damaged) {
            return DirCache.newInCore();
        }
    }

    void writeIndex(Map<String, ObjectId> files, Map<String, FileStamp> stamps) throws IOException {
        clearStaleLock("index");
        DirCache index = new DirCache(repository.getIndexFile(), repository.getFS());
        try {
            if (!index.lock()) {
                throw new IOException("Another git command is at work in " + repository.getWorkTree());
            }
            fill(index, files, stamps);
            index.write();
            if (!index.commit()) {
                throw new IOException("Cannot write " + repository.getIndexFile());
            }
        } finally {
            index.unlock();
        }
    }

    Optional<ObjectId> mergeBase(ObjectId one, ObjectId other) throws IOException {
        try (RevWalk walk = new RevWalk(repository)) {
            walk.setRevFilter(RevFilter.MERGE_BASE);
            walk.markStart(List.of(walk.parseCommit(one), walk.parseCommit(other)));
            return Optional.ofNullable(walk.next()).map(ObjectId::copy);
        }
    }

    /** Removes the lock file of a killed process. Ours are ruled out by our own locks, and a person's git is soon done. */
    void clearStaleLock(String name) throws IOException {
        clearStaleLock(repository.getDirectory().toPath(), name);
    }

    static void clearStaleLock(Path gitFolder, String name) throws IOException {
        Path lock = gitFolder.resolve(name + ".lock");
        for (long start = System.nanoTime(); Files.exists(lock) && System.nanoTime() - start < STALE_LOCK.toNanos(); ) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
        Files.deleteIfExists(lock);
    }

    @Override
    public void close() {
        repository.close();
    }

    private static void fill(DirCache cache, Map<String, ObjectId> files, Map<String, FileStamp> stamps) {
        DirCacheBuilder builder = cache.builder();
        files.forEach((path, blob) -> {
            FileStamp stamp = stamps.getOrDefault(path, FileStamp.MISSING);
            DirCacheEntry entry = new DirCacheEntry(path);
            entry.setFileMode(FileMode.REGULAR_FILE);
            entry.setObjectId(blob);
            entry.setLength(stamp.size());
            entry.setLastModified(stamp.modifiedAt());
            builder.add(entry);
        });
        builder.finish();
    }
}
