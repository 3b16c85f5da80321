package dev.gearloop.memory.sync;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.remember.DuplicateMerger;
import dev.gearloop.memory.settings.MemorySettings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jgit.lib.ObjectId;

/**
 * Exchanges commits with the remote.
 *
 * <ul>
 *   <li>The network is used outside the store's lock, so no write waits for it.
 *   <li>Nothing is forced. A push that loses a race is followed by another fetch and merge.
 *   <li>A reference records the last commit that this machine and the remote agreed on. A remote that no longer has
 *       that commit was rewritten, and is merged only on request.
 *   <li>A crash at any point loses nothing: the next sync repeats the merge, with the same result.
 * </ul>
 */
public final class Sync {
    private static final int MAX_ROUNDS = 6;
    private static final long PAUSE_MILLIS_PER_ROUND = 100;

    /** What a sync does with a remote whose history was rewritten. */
    public enum OnRewrite {
        REFUSE,
        /** Merges the two histories, and keeps every entry of both. */
        MERGE
    }

    private final PluginContext context;
    private final MemorySettings settings;
    private final StoreRepository repository;
    private final DuplicateMerger duplicates;
    private final SyncStatus status;

    public Sync(
            PluginContext context,
            MemorySettings settings,
            StoreRepository repository,
            DuplicateMerger duplicates,
            SyncStatus status) {
        this.context = context;
        this.settings = settings;
        this.repository = repository;
        this.duplicates = duplicates;
        this.status = status;
    }

    public boolean hasRemote() {
        return settings.remote() != null;
    }

    /** Commits, pulls and pushes. Without a remote it only commits. */
    public SyncReport sync() throws IOException {
        return sync(OnRewrite.REFUSE, Deletions.HOLD);
    }

    public SyncReport sync(OnRewrite onRewrite, Deletions deletions) throws IOException {
        status.recordAttempt();
        SyncReport commit = repository.commit(deletions);
        String url = settings.remote();
        if (url == null) {
            return commit;
        }
        try (PathLock ignored = repository.syncLock();
                Git git = repository.open()) {
            Remote remote = Remote.at(url, git, settings, context.environment());
            boolean pulled = false;
            for (int round = 1; round <= MAX_ROUNDS; round++) {
                Optional<ObjectId> theirs = remote.fetch();
                if (theirs.isPresent()) {
                    pulled |= pull(git, remote, theirs.get(), onRewrite);
                }
                Optional<ObjectId> ours = repository.headToPush(git);
                boolean ahead = ours.isPresent() && !ours.equals(theirs);
                if (!ahead || push(git, remote, ours.get())) {
                    return new SyncReport(commit.committed(), ahead, pulled, commit.problems());
                }
                // A random pause, so that two machines do not collide again.
                long pause = ThreadLocalRandom.current().nextLong(PAUSE_MILLIS_PER_ROUND * round);
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
            }
            throw new ToolException(
                    "sync_failed",
                    "The remote's branch stayed locked or kept changing. Memory stays safe on this machine; if this lasts, look for a stale .lock file in the remote");
        }
    }

    private boolean pull(Git git, Remote remote, ObjectId theirs, OnRewrite onRewrite) throws IOException {
        Optional<ObjectId> agreed = git.resolve(remote.address().syncedReference());
        if (onRewrite == OnRewrite.REFUSE
                && agreed.isPresent()
                && !git.mergeBase(agreed.get(), theirs).equals(agreed)) {
            throw new ToolException(
                    "sync_diverged",
                    "The remote's history has diverged from what this machine last synced: it was force-pushed or replaced. Nothing was changed. To merge the two and keep every entry of both, call memory_sync with rejoin=true");
        }
        Optional<List<String>> changed = repository.merge(git, theirs);
        git.move(remote.address().syncedReference(), theirs);
        List<EntryLocation> locations = changed.orElse(List.of()).stream()
                .flatMap(path -> EntryLocation.parse(path).stream())
                .toList();
        if (duplicates.mergeIn(locations)) {
            repository.commit();
        }
        return changed.isPresent();
    }

    private static boolean push(Git git, Remote remote, ObjectId ours) throws IOException {
        boolean accepted = remote.push(ours);
        if (accepted) {
            git.move(remote.address().syncedReference(), ours);
        }
        return accepted;
    }
}
