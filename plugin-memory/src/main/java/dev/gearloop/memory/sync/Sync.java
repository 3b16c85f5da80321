package dev.gearloop.memory.sync;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.service.Memory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.eclipse.jgit.internal.storage.file.GC;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.storage.pack.PackConfig;

/** Commits, syncs and packs the store. The network is used outside the store's lock, so that no write waits for it. */
public record Sync(Memory memory) {
    private static final int MAX_ROUNDS = 6;
    private static final int LOOSE_OBJECTS_BEFORE_PACKING = 200;
    private static final int PACKS_BEFORE_PACKING = 20;

    /** What a commit or a sync did. */
    public record Report(boolean committed, boolean pushed, boolean pulled, List<String> problems) {}

    /** Makes the store a repository, unless it is one. The caller holds the store's lock. */
    public static Path ensureRepository(Path root) throws IOException {
        if (!Files.exists(root.resolve(".git"))) {
            Git.create(root);
        }
        return root;
    }

    public Report commit() throws IOException {
        if (!Files.isDirectory(memory.store().root())) {
            return new Report(false, false, false, List.of());
        }
        try (Git git = open()) {
            Commit.Result result = memory.store().locked(new Commit(memory.store(), git)::run);
            return new Report(
                    result.committed(),
                    false,
                    false,
                    Stream.concat(
                                    result.restored().stream()
                                            .map(path -> path
                                                    + " was missing or damaged, and its entries are restored from git"),
                                    result.heldBack().entrySet().stream()
                                            .map(file -> file.getKey() + " is not committed: " + file.getValue()))
                            .toList());
        }
    }

    /** Commits, pulls and pushes. With {@code rejoin} it also merges a history that was rewritten. */
    public Report sync(boolean rejoin) throws IOException {
        Report report = commit();
        String url = memory.settings().remote();
        if (url == null) {
            return report;
        }
        try (PathLock ignored = syncLock();
                Git git = open();
                Remote remote = new Remote(git, url, memory.settings())) {
            boolean pulled = false;
            for (int round = 1; round <= MAX_ROUNDS; round++) {
                Optional<ObjectId> theirs = remote.fetch();
                if (theirs.isPresent()) {
                    pulled |= pull(git, remote, theirs.get(), rejoin);
                }
                Optional<ObjectId> ours = git.resolve(Constants.HEAD);
                boolean ahead = ours.isPresent() && !ours.equals(theirs);
                if (!ahead || remote.push(ours.get())) {
                    if (ahead) {
                        git.move(remote.syncedReference(), ours.get());
                    }
                    return new Report(report.committed(), ahead, pulled, report.problems());
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(
                        ThreadLocalRandom.current().nextLong(100L * round)));
            }
            throw new ToolException(
                    "sync_failed",
                    "The remote's branch stayed locked or kept changing. Memory stays safe on this machine; if this lasts, look for a stale .lock file in the remote");
        }
    }

    /** Returns a line for each committed file that is gone. */
    public List<String> missingFiles() throws IOException {
        if (!Files.exists(memory.store().root().resolve(".git"))) {
            return List.of();
        }
        try (Git git = new Git(memory.store().root(), memory.context().clock())) {
            return git.files(git.resolve(Constants.HEAD)).keySet().stream()
                    .filter(path -> Files.notExists(memory.store().root().resolve(path)))
                    .map(path -> path + " is missing; memory_sync or the next tick restores it from git")
                    .toList();
        }
    }

    /** Packs the repository if it has grown loose, and returns whether it did. */
    public boolean pack() throws IOException {
        if (!Files.exists(memory.store().root().resolve(".git"))) {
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

    private boolean pull(Git git, Remote remote, ObjectId theirs, boolean rejoin) throws IOException {
        Optional<ObjectId> agreed = git.resolve(remote.syncedReference());
        if (agreed.isPresent()
                && !rejoin
                && !git.mergeBase(agreed.get(), theirs).equals(agreed)) {
            throw new ToolException(
                    "sync_diverged",
                    "The remote's history has diverged from what this machine last synced: it was force-pushed or replaced. Nothing was changed. To merge the two and keep every entry of both, call memory_sync with rejoin=true");
        }
        boolean pulled = memory.store()
                .locked(() -> new TreeMerge(
                                memory.store(),
                                git,
                                new Commit(memory.store(), git).run().heldBack())
                        .take(theirs));
        git.move(remote.syncedReference(), theirs);
        return pulled;
    }

    private PathLock syncLock() throws IOException {
        return memory.context()
                .lock(memory.store().root().resolveSibling(memory.store().root().getFileName() + "-sync"));
    }

    private Git open() throws IOException {
        return new Git(
                memory.store().locked(() -> ensureRepository(memory.store().root())),
                memory.context().clock());
    }
}
