package dev.gearloop.memory.sync;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.remember.DuplicateMerger;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jgit.lib.ObjectId;

/** One sync's rounds of fetching, merging and pushing. See {@link Sync} for its rules. The caller holds the sync's lock. */
final class Exchange {
    private static final int MAX_ROUNDS = 7;
    private static final long PAUSE_MILLIS_PER_ROUND = 100;

    private final List<String> problems = new ArrayList<>();
    private boolean pulled;
    private boolean pushed;
    private boolean fetchedErasedText;

    private final Git git;
    private final Remote remote;
    private final StoreRepository repository;
    private final DuplicateMerger duplicates;
    private final EarlierEntries earlier;
    private final StoreEraser eraser;
    private final StoreEraser.Progress progress;

    Exchange(
            Git git,
            Remote remote,
            StoreRepository repository,
            DuplicateMerger duplicates,
            EarlierEntries earlier,
            StoreEraser eraser,
            StoreEraser.Progress progress) {
        this.git = git;
        this.remote = remote;
        this.repository = repository;
        this.duplicates = duplicates;
        this.earlier = earlier;
        this.eraser = eraser;
        this.progress = progress;
    }

    SyncReport run(SyncReport commit, Sync.OnRewrite onRewrite) throws IOException {
        problems.addAll(commit.problems());
        // Another process may have been killed in an erasure while this one waited for the lock.
        eraser.finish();
        try {
            runRounds(onRewrite);
        } catch (IOException | RuntimeException e) {
            if (fetchedErasedText) {
                pruneAfter(e);
            }
            throw e;
        }
        if (eraser.isRemoteOwed()) {
            progress.begins("Removing the remote's old history");
            eraser.pruneFetched(git);
            remote.prune();
            eraser.setRemoteOwed(false);
        }
        return new SyncReport(commit.committed(), pushed, pulled, problems);
    }

    private void runRounds(Sync.OnRewrite onRewrite) throws IOException {
        for (int round = 1; round <= MAX_ROUNDS; round++) {
            if (tryRound(onRewrite)) {
                return;
            }
            // A random pause, so that two machines do not collide again.
            long pause = ThreadLocalRandom.current().nextLong(PAUSE_MILLIS_PER_ROUND * round);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
        }
        throw new ToolException(
                "sync_failed",
                "The remote's branch stayed locked or kept changing. Memory stays safe on this machine; if this lasts, look for a stale .lock file in the remote");
    }

    /** Returns whether the two sides now agree. */
    private boolean tryRound(Sync.OnRewrite onRewrite) throws IOException {
        Optional<ObjectId> theirs = remote.fetch();
        Optional<Integer> erasedHere = theirs.isPresent() ? eraser.adopt(git, theirs.get()) : Optional.empty();
        if (erasedHere.isPresent()) {
            erasedHere
                    .filter(count -> count > 0)
                    .ifPresent(count -> problems.add("Another machine's erasure also took "
                            + Texts.count(count, "entry", "entries") + " that it had not seen"));
            pulled = true;
            return false;
        }
        Optional<ObjectId> merged = Optional.empty();
        if (theirs.isPresent()) {
            merged = Optional.of(eraser.withoutErased(git, theirs.get(), agreed()));
            if (!merged.equals(theirs)) {
                fetchedErasedText = true;
                eraser.setRemoteOwed(true);
                if (eraser.eraseRemnantsIn(git, theirs.get())) {
                    return false;
                }
            }
            pull(merged.get(), onRewrite);
        }

        Optional<ObjectId> ours = earlier.withdraw(git, merged);
        if (ours.isEmpty() || ours.equals(theirs)) {
            return true;
        }
        if (!eraser.withoutErased(git, ours.get(), merged).equals(ours.get())) {
            eraser.repeat(git);
            problems.add("Text that had been erased was in the files again, and is erased again");
            return false;
        }
        pushed = merged.equals(theirs) ? remote.push(ours.get()) : replace(theirs.orElseThrow(), ours.get());
        if (pushed) {
            git.move(remote.address().syncedReference(), ours.get());
        }
        return pushed;
    }

    private void pull(ObjectId theirs, Sync.OnRewrite onRewrite) throws IOException {
        Optional<ObjectId> agreed = agreed();
        if (onRewrite == Sync.OnRewrite.REFUSE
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
        pulled |= changed.isPresent();
    }

    private boolean replace(ObjectId theirs, ObjectId ours) throws IOException {
        progress.begins("Replacing the remote's history");
        try {
            return remote.replace(theirs, ours);
        } catch (ToolException refusal) {
            if (!refusal.code().equals("sync_failed")) {
                throw refusal;
            }
            throw new ToolException(
                    "erase_refused",
                    refusal.getMessage()
                            + ". Its history still holds erased text, and nothing is pushed until that is replaced. Allow force pushes to its branch, by lifting the branch's protection or unsetting receive.denyNonFastForwards, and call memory_sync",
                    refusal);
        }
    }

    private void pruneAfter(Exception failure) {
        try {
            eraser.pruneFetched(git);
        } catch (IOException alsoFailed) {
            failure.addSuppressed(alsoFailed);
        }
    }

    private Optional<ObjectId> agreed() throws IOException {
        return git.resolve(remote.address().syncedReference());
    }
}
