package dev.gearloop.memory.sync;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.remember.DuplicateMerger;
import dev.gearloop.memory.settings.MemorySettings;
import java.io.IOException;
import java.util.Set;

/**
 * Exchanges commits with the remote.
 *
 * <ul>
 *   <li>The network is used outside the store's lock, so no write waits for it.
 *   <li>A push that loses a race is followed by another fetch and merge.
 *   <li>A reference records the last commit that this machine and the remote agreed on. A remote that no longer has
 *       that commit was rewritten, and is merged only on request.
 *   <li>Erased text is neither merged nor pushed. A remote that holds some has its history replaced, unless it has moved
 *       since the fetch. Nothing else is ever forced.
 *   <li>A crash at any point loses nothing: the next sync repeats the merge, with the same result.
 * </ul>
 */
public final class Sync {

    /** What a sync does with a remote whose history was rewritten. */
    public enum OnRewrite {
        REFUSE,
        /** Merges the two histories, and keeps every entry of both. */
        MERGE
    }

    private record Outcome(SyncReport report, Set<String> otherReferences) {}

    private final PluginContext context;
    private final MemorySettings settings;
    private final StoreRepository repository;
    private final DuplicateMerger duplicates;
    private final EarlierEntries earlier;
    private final StoreEraser eraser;
    private final SyncStatus status;

    public Sync(
            PluginContext context,
            MemorySettings settings,
            StoreRepository repository,
            DuplicateMerger duplicates,
            EarlierEntries earlier,
            StoreEraser eraser,
            SyncStatus status) {
        this.context = context;
        this.settings = settings;
        this.repository = repository;
        this.duplicates = duplicates;
        this.earlier = earlier;
        this.eraser = eraser;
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
        return sync(onRewrite, deletions, StoreEraser.Progress.NONE).report();
    }

    /** Syncs after an erasure, and returns the remote's other branches and tags, which are left as they are. */
    public Set<String> syncErasure(StoreEraser.Progress progress) throws IOException {
        return sync(OnRewrite.REFUSE, Deletions.HOLD, progress).otherReferences();
    }

    private Outcome sync(OnRewrite onRewrite, Deletions deletions, StoreEraser.Progress progress) throws IOException {
        status.recordAttempt();
        eraser.finish();
        SyncReport commit = repository.commit(deletions);
        String url = settings.remote();
        if (url == null) {
            return new Outcome(commit, Set.of());
        }
        try (PathLock ignored = repository.syncLock();
                Git git = repository.open()) {
            Remote remote = Remote.at(url, git, settings, context.environment());
            Exchange exchange = new Exchange(git, remote, repository, duplicates, earlier, eraser, progress);
            return new Outcome(exchange.run(commit, onRewrite), remote.otherReferences());
        }
    }
}
