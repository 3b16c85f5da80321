package dev.gearloop.memory.sync;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.support.JsonStateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.internal.storage.file.GC;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.storage.pack.PackConfig;

/** The store's own git repository: creating, committing and packing it. Nothing here uses the network. */
public final class StoreRepository {

    private static final int LOOSE_OBJECTS_BEFORE_PACKING = 200;

    private static final int PACKS_BEFORE_PACKING = 20;

    private static final Duration SHORTENED_IS_SHOWN = Duration.ofDays(1);

    private static final int DEPTH_OF_MEMORY_FILES = 2;

    /** The files that the last commit left out, each with the reason. */
    record HeldBack(Map<String, String> files) {}

    /** What the latest commits said of files that had lost their last entry. */
    record Shortened(Instant at, List<String> notices) {}

    private final PluginContext context;
    private final StoreFiles files;

    public StoreRepository(PluginContext context, StoreFiles files) {
        this.context = context;
        this.files = files;
    }

    /** Makes a folder a repository, unless it is one. The caller holds the store's lock. */
    public static Path createIfMissing(Path root) throws IOException {
        if (!Files.exists(root.resolve(".git"))) {
            Git.create(root);
        }
        return root;
    }

    public SyncReport commit() throws IOException {
        return commit(Deletions.HOLD);
    }

    SyncReport commit(Deletions deletions) throws IOException {
        if (!Files.isDirectory(files.root())) {
            return SyncReport.ofCommit(/* committed= */ false, List.of());
        }
        try (Git git = open()) {
            Commit.Result result = files.locked(new Commit(files, git, deletions)::run);
            heldBack().update(known -> new HeldBack(result.heldBack()));
            List<String> problems = new ArrayList<>();
            result.restored()
                    .forEach(path ->
                            problems.add(path + " was missing or damaged, and its entries are restored from git"));
            result.heldBack().forEach((path, reason) -> problems.add(notCommitted(path, reason)));
            problems.addAll(recordShortened(result));
            return SyncReport.ofCommit(result.committed(), problems);
        }
    }

    /** Returns a line for each thing that keeps entries out of git or out of searches, with its remedy. */
    public List<String> problems() throws IOException {
        List<String> problems = new ArrayList<>();
        StorePaths.list(files.root(), DEPTH_OF_MEMORY_FILES).stream()
                .filter(StorePaths::isStrayCopy)
                .sorted()
                .forEach(
                        path -> problems.add(
                                path
                                        + " looks like a copy of a memory file, and is not searched. Move the entries that you want into the original, and delete the copy"));
        if (!Files.exists(files.root().resolve(".git"))) {
            return problems;
        }
        try (Git git = new Git(files.root(), context.clock())) {
            git.obstacle().ifPresent(problems::add);
            for (String path :
                    TreeEntry.files(git.tree(git.resolve(Constants.HEAD))).keySet()) {
                if (StorePaths.isManaged(path)
                        && !StorePaths.isStrayCopy(path)
                        && Files.notExists(files.root().resolve(path))) {
                    problems.add(path + " is missing; memory_sync or the next tick restores it from git");
                }
            }
        }
        Shortened last = shortened().read();
        if (last.at().plus(SHORTENED_IS_SHOWN).isAfter(context.clock().instant())) {
            problems.addAll(last.notices());
        }
        heldBack().read().files().forEach((path, reason) -> problems.add(notCommitted(path, reason)));
        return problems;
    }

    /** Packs the repository if it has grown loose, and returns whether it did. */
    public boolean pack() throws IOException {
        if (!Files.exists(files.root().resolve(".git"))) {
            return false;
        }
        try (PathLock ignored = syncLock();
                Git git = open()) {
            GC collector = new GC(git.repository);
            GC.RepoStatistics statistics = collector.getStatistics();
            if (statistics.numberOfLooseObjects < LOOSE_OBJECTS_BEFORE_PACKING
                    && statistics.numberOfPackFiles < PACKS_BEFORE_PACKING) {
                return false;
            }
            PackConfig config = new PackConfig(git.repository);
            config.setThreads(1);
            config.setBuildBitmaps(false);
            collector.setPackConfig(config);
            collector.setPackExpireAgeMillis(0);
            // Not a whole gc, which would lock references while another process commits.
            collector.repack();
            return true;
        }
    }

    /** Commits what has changed here, and merges a fetched commit. See {@link TreeMerge#merge}. */
    Optional<List<String>> merge(Git git, ObjectId theirs) throws IOException {
        return files.locked(() -> {
            Commit.Result local = new Commit(files, git, Deletions.HOLD).run();
            recordShortened(local);
            return new TreeMerge(files, git, local.heldBack()).merge(theirs);
        });
    }

    /** Returns the commit to push. The user may have switched branches while the remote was being asked. */
    Optional<ObjectId> headToPush(Git git) throws IOException {
        git.requireNoObstacle();
        return git.resolve(Constants.HEAD);
    }

    /** Takes the lock that lets one process at a time sync or pack. Writers do not wait for it. */
    PathLock syncLock() throws IOException {
        return context.lockOnThisMachine(
                files.root().resolveSibling(files.root().getFileName() + "-sync"));
    }

    Git open() throws IOException {
        return new Git(files.locked(() -> createIfMissing(files.root())), context.clock());
    }

    /** Most commits are made in the background, so the status shows these for a while. */
    private List<String> recordShortened(Commit.Result result) throws IOException {
        List<String> notices = result.shortened().entrySet().stream()
                .map(file -> file.getKey() + " has lost its last entry, " + file.getValue()
                        + ". If you did not delete it, the file was cut off: git log -p in " + files.root()
                        + " shows its text")
                .toList();
        if (!notices.isEmpty()) {
            Instant now = context.clock().instant();
            shortened()
                    .update(known -> new Shortened(
                            now,
                            Stream.concat(
                                            known.at().plus(SHORTENED_IS_SHOWN).isAfter(now)
                                                    ? known.notices().stream()
                                                    : Stream.empty(),
                                            notices.stream())
                                    .distinct()
                                    .toList()));
        }
        return notices;
    }

    private JsonStateFile<Shortened> shortened() {
        return StateFiles.of(context, "shortened", Shortened.class, new Shortened(Instant.EPOCH, List.of()));
    }

    private JsonStateFile<HeldBack> heldBack() {
        return StateFiles.of(context, "held-back", HeldBack.class, new HeldBack(Map.of()));
    }

    private static String notCommitted(String path, String reason) {
        return path + " is not committed: " + reason;
    }
}
