package dev.gearloop.memory.sync;

import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.FileStamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheBuilder;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.errors.CorruptObjectException;
import org.eclipse.jgit.internal.storage.file.FileRepository;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectChecker;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.RepositoryState;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.jspecify.annotations.Nullable;

/** The store's repository, worked on as plain objects: no filter, hook, attribute or signing setting has a say. */
final class Git implements AutoCloseable {

    private static final List<String> USUAL_BRANCHES = List.of("main", "master");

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

    /** Returns whether a path from a tree may become a file of the store. The name "local" stands for another folder. */
    static boolean isSafe(String path) {
        return isValid(path) && !path.matches("(?is)local(/.*)?");
    }

    private static boolean isValid(String path) {
        try {
            new ObjectChecker().setSafeForMacOS(true).checkPath(path);
            return !path.contains("\\") && !path.matches("(?is)[a-z]:.*|(.*/)?(git~1|\\.git[. ]+)(/.*)?");
        } catch (CorruptObjectException unsafe) {
            return false;
        }
    }

    Optional<ObjectId> resolve(String reference) throws IOException {
        return Optional.ofNullable(repository.exactRef(reference)).map(Ref::getObjectId);
    }

    /** Returns what a commit holds. Paths that no checkout could safely have are left out. */
    NavigableMap<String, TreeEntry> tree(Optional<ObjectId> commit) throws IOException {
        NavigableMap<String, TreeEntry> tree = new TreeMap<>();
        if (commit.isPresent()) {
            try (TreeWalk walk = new TreeWalk(repository)) {
                walk.addTree(repository.parseCommit(commit.get()).getTree());
                walk.setRecursive(true);
                while (walk.next()) {
                    if (isValid(walk.getPathString())) {
                        tree.put(walk.getPathString(), new TreeEntry(walk.getObjectId(0), walk.getFileMode(0)));
                    }
                }
            }
        }
        return tree;
    }

    /** Returns why Gearloop must keep out of the repository until its user has done something, if it must. */
    Optional<String> obstacle() throws IOException {
        Ref head = repository.exactRef(Constants.HEAD);
        String subject = "The repository " + repository.getWorkTree();
        if (head == null || !head.isSymbolic() || repository.getRepositoryState() != RepositoryState.SAFE) {
            return Optional.of(
                    subject + " is not on a branch, or is in the middle of a merge or a rebase; finish that with git");
        }
        if (readIndex().hasUnmergedPaths()) {
            return Optional.of(subject + " has unresolved conflicts; resolve them with git");
        }
        String branch = Repository.shortenRefName(head.getLeaf().getName());
        for (String usual : USUAL_BRANCHES) {
            if (!USUAL_BRANCHES.contains(branch)
                    && resolve(Constants.R_HEADS + usual).isPresent()) {
                return Optional.of(subject + " is on the branch " + branch
                        + "; memory is committed and synced once you switch back to " + usual);
            }
        }
        return Optional.empty();
    }

    void requireNoObstacle() throws IOException {
        Optional<String> obstacle = obstacle();
        if (obstacle.isPresent()) {
            throw new IOException(obstacle.get());
        }
    }

    ObjectId commit(Map<String, TreeEntry> tree, List<ObjectId> parents, String message) throws IOException {
        DirCache entries = DirCache.newInCore();
        DirCacheBuilder builder = entries.builder();
        tree.forEach((path, entry) -> builder.add(indexEntry(path, entry, FileStamp.MISSING)));
        builder.finish();
        try (ObjectInserter inserter = repository.newObjectInserter()) {
            PersonIdent author =
                    new PersonIdent("Gearloop", "memory@gearloop.invalid", clock.instant(), clock.getZone());
            CommitBuilder commit = new CommitBuilder();
            commit.setTreeId(entries.writeTree(inserter));
            commit.setParentIds(parents);
            commit.setAuthor(author);
            commit.setCommitter(author);
            commit.setMessage(message + "\n");
            return inserter.insert(commit);
        }
    }

    /** Brings git's index from one commit's tree to the next. What the user has staged of their own files stays staged. */
    void writeIndex(Map<String, TreeEntry> before, Map<String, TreeEntry> after, Map<String, FileStamp> stamps)
            throws IOException {
        awaitLock("index");
        DirCache index = new DirCache(repository.getIndexFile(), repository.getFS());
        try {
            if (!index.lock()) {
                throw new IOException("Another git command is at work in " + repository.getWorkTree());
            }
            DirCache staged = readIndex();
            Predicate<String> leftAsStaged = path -> staged.getEntryCount() > 0
                    && !StorePaths.isManaged(path)
                    && Objects.equals(before.get(path), after.get(path));
            DirCacheBuilder builder = index.builder();
            IntStream.range(0, staged.getEntryCount())
                    .mapToObj(staged::getEntry)
                    .filter(entry -> leftAsStaged.test(entry.getPathString()))
                    .forEach(builder::add);
            after.forEach((path, entry) -> {
                if (!leftAsStaged.test(path)) {
                    builder.add(indexEntry(path, entry, stamps.getOrDefault(path, FileStamp.MISSING)));
                }
            });
            builder.finish();
            index.write();
            if (!index.commit()) {
                throw new IOException("Cannot write " + repository.getIndexFile());
            }
        } finally {
            index.unlock();
        }
    }

    void awaitLock(String name) throws IOException {
        GitLocks.awaitOrClear(repository.getDirectory().toPath(), name);
    }

    byte[] read(@Nullable ObjectId blob) throws IOException {
        return blob == null ? new byte[0] : repository.open(blob).getBytes((int) StoreFiles.MAX_FILE_BYTES);
    }

    ObjectId insert(byte[] content) throws IOException {
        try (ObjectInserter inserter = repository.newObjectInserter()) {
            return inserter.insert(Constants.OBJ_BLOB, content);
        }
    }

    /** Moves a reference. The caller holds the lock that covers it. */
    void move(String reference, ObjectId target) throws IOException {
        RefUpdate update = repository.updateRef(reference);
        awaitLock(update.getRef().getLeaf().getName());
        awaitLock(reference);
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

    /** Removes a reference, if it exists. The caller holds the lock that covers it. */
    void delete(String reference) throws IOException {
        if (resolve(reference).isPresent()) {
            awaitLock(reference);
            RefUpdate update = repository.updateRef(reference);
            update.setForceUpdate(true);
            if (update.delete() != RefUpdate.Result.FORCED) {
                throw new IOException("Cannot remove " + reference + " from " + repository.getDirectory());
            }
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

    Optional<ObjectId> mergeBase(ObjectId one, ObjectId other) throws IOException {
        try (RevWalk walk = new RevWalk(repository)) {
            walk.setRevFilter(RevFilter.MERGE_BASE);
            walk.markStart(List.of(walk.parseCommit(one), walk.parseCommit(other)));
            return Optional.ofNullable(walk.next()).map(ObjectId::copy);
        }
    }

    @Override
    public void close() {
        repository.close();
    }

    private DirCacheEntry indexEntry(String path, TreeEntry entry, FileStamp stamp) {
        DirCacheEntry indexed = new DirCacheEntry(path);
        indexed.setFileMode(entry.mode());
        indexed.setObjectId(entry.id());
        indexed.setLength(stamp.size());
        indexed.setLastModified(stamp.modifiedAt());
        // A link from another machine is never checked out, and must not look deleted to the user's git.
        indexed.setAssumeValid(!entry.isCheckedOutAt(path)
                && Files.notExists(repository.getWorkTree().toPath().resolve(path), LinkOption.NOFOLLOW_LINKS));
        return indexed;
    }
}
