package dev.gearloop.memory.erase;

import dev.gearloop.api.Erasure;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.capture.LiveCapture;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.erase.plan.ErasurePlan;
import dev.gearloop.memory.erase.plan.ErasurePlanner;
import dev.gearloop.memory.erase.plan.ErasureRule;
import dev.gearloop.memory.search.EntryLookup;
import dev.gearloop.memory.sync.StoreEraser;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.Failures;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Erases an entry or a workspace for good: in the store, and then on any remote. */
public final class Eraser {
    private static final List<String> ALWAYS_OUT_OF_REACH = List.of(
            "Saved chats that hold the text, in sessions/ or in another agent's own history, and what a model's provider has kept",
            "Backups, exports, and the notes that it was imported from");

    private final ErasurePlanner planner;
    private final EntryLookup lookup;
    private final LiveCapture capture;
    private final StoreErasure store;

    public Eraser(ErasurePlanner planner, EntryLookup lookup, LiveCapture capture, StoreErasure store) {
        this.planner = planner;
        this.lookup = lookup;
        this.capture = capture;
        this.store = store;
    }

    /** Returns what erasing an entry would take, and changes nothing. */
    public ErasurePlan plan(Access access, String id) throws IOException {
        access.requireWriter();
        // A turn that still waits to be stored may repeat the entry.
        capture.catchUp();
        return planner.forEntry(access, lookup.find(access, id).get(0).id());
    }

    /** Returns what erasing the synced part of a workspace would take, and changes nothing. */
    public ErasurePlan planWorkspace(Access access, String key, boolean keepLocal) throws IOException {
        // Allowed where memory is off: that is where a user wants to be rid of what was synced before.
        access.requireUnconfined();
        access.requireMainSession();
        capture.catchUp();
        ErasurePlan plan = planner.forWorkspace(Partition.synced(key), keepLocal, store.restrictedFilesOf(key));
        if ((plan.subjects().isEmpty() && plan.otherFiles() == 0) || key.equals(Partition.GLOBAL.key())) {
            throw new ToolException(
                    "not_found",
                    "No workspace with synced entries has the key '" + Texts.shorten(key, 100)
                            + "'; memory_workspace lists the keys");
        }
        return plan;
    }

    /** Carries a plan out, and returns the copies that are out of reach. */
    public List<String> erase(Access access, ErasurePlan plan, StoreEraser.Progress progress) throws IOException {
        eraseHere(plan, progress);
        List<String> outOfReach = new ArrayList<>();
        if (plan.rule() instanceof ErasureRule.Repeats repeats && !access.confined()) {
            store.placesHolding(repeats::isQuotedIn)
                    .forEach(place -> outOfReach.add(
                            "The store's " + place + ". The text is not an entry there, so it is left as it is"));
        }
        outOfReach.addAll(store.eraseFromRemote(progress));
        outOfReach.addAll(outOfReach(plan));
        return outOfReach;
    }

    /** Erases the synced and the local part of a workspace that a harness has named. */
    public void erase(Erasure erasure) throws IOException {
        capture.catchUp();
        String key = Workspaces.keyOfNamed(erasure.workspaceKey());
        ErasurePlan local = planner.forWorkspace(Partition.local(key));
        if (!local.subjects().isEmpty()) {
            eraseHere(local, StoreEraser.Progress.NONE);
        }
        // Even if this machine has nothing of it: another may.
        ErasurePlan synced = planner.forWorkspace(Partition.synced(key));
        eraseHere(synced, StoreEraser.Progress.NONE);
        store.eraseFromRemote(StoreEraser.Progress.NONE).forEach(erasure::cannotReach);
        outOfReach(synced).forEach(erasure::cannotReach);
    }

    /** Returns the kinds of copy that no erasure of this plan can reach. */
    public List<String> outOfReach(ErasurePlan plan) {
        List<String> copies = new ArrayList<>(ALWAYS_OUT_OF_REACH);
        copies.addAll(store.outOfReach(plan));
        return copies;
    }

    private void eraseHere(ErasurePlan plan, StoreEraser.Progress progress) throws IOException {
        try {
            store.erase(plan, progress);
        } catch (IOException e) {
            if (!store.hasUnfinished()) {
                throw e;
            }
            throw new ToolException(
                    "erase_unfinished",
                    "The erasure has begun, and the next tick goes on with it: " + Failures.explain(e),
                    e);
        }
    }
}
