package dev.gearloop.memory.erase;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.erase.plan.ErasurePlan;
import dev.gearloop.memory.erase.plan.ErasureRule;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.sync.EarlierEntries;
import dev.gearloop.memory.sync.StoreEraser;
import dev.gearloop.memory.sync.Sync;
import dev.gearloop.memory.sync.SyncStatus;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Erases from the files, from git's history and from the remote. */
public record GitErasure(StoreEraser store, Sync sync, EarlierEntries earlier, PassLog passes) implements StoreErasure {
    private static final List<String> OUT_OF_REACH_ONCE_SYNCED = List.of(
            "A hosting service's caches and forks. If the text is a password or a key, change it",
            "Other machines until their next sync. A machine that still runs release 0.1.0 keeps the text, and stops syncing until it is upgraded; do not use rejoin there");

    @Override
    public void erase(ErasurePlan plan, StoreEraser.Progress progress) throws IOException {
        store.erase(plan, progress);
    }

    @Override
    public boolean hasUnfinished() throws IOException {
        return store.hasUnfinished();
    }

    @Override
    public boolean finish() throws IOException {
        return store.finish();
    }

    @Override
    public List<String> placesHolding(Predicate<String> text) throws IOException {
        return store.placesHolding(text);
    }

    @Override
    public List<String> restrictedFilesOf(String key) throws IOException {
        return earlier.restrictedFilesOf(key);
    }

    @Override
    public List<String> outOfReach(ErasurePlan plan) {
        List<String> copies = new ArrayList<>();
        if (plan.mark(/* local= */ false).isPresent()) {
            if (plan.rule() instanceof ErasureRule.WholeWorkspace) {
                copies.add(
                        "Scheduled tasks themselves. Their backups go only if a rule now covers the folder that they were made in");
            }
            if (!sync.hasRemote()) {
                copies.add(
                        "Any remote that memory has synced with. None is set now; it is erased there once memory.remote names it");
            }
            copies.addAll(OUT_OF_REACH_ONCE_SYNCED);
        }
        return copies;
    }

    @Override
    public List<String> eraseFromRemote(StoreEraser.Progress progress) throws IOException {
        if (!sync.hasRemote() || !store.isRemoteOwed()) {
            return List.of();
        }
        Set<String> others = new TreeSet<>();
        try {
            progress.begins("Asking the remote");
            passes.run(SyncStatus.PASS, () -> {
                others.addAll(sync.syncErasure(progress));
                return Map.of("erased", true);
            });
        } catch (IOException | ToolException e) {
            throw new ToolException(
                    e instanceof ToolException known && known.code().equals("erase_refused")
                            ? known.code()
                            : "erase_unfinished",
                    "It is erased on this machine, but not yet on the remote; each sync tries again. "
                            + Failures.explain(e),
                    e);
        }
        return others.isEmpty()
                ? List.of()
                : List.of("The remote's other branches and tags, which may hold the old history: "
                        + String.join(", ", others) + ". Delete them there");
    }
}
