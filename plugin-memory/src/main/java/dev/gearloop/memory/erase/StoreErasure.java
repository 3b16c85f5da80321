package dev.gearloop.memory.erase;

import dev.gearloop.memory.erase.plan.ErasurePlan;
import dev.gearloop.memory.sync.StoreEraser;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** The part of an erasure that depends on where entries are kept. */
public interface StoreErasure {
    /** Removes what a plan takes from the store, and from what this machine has derived from it. */
    void erase(ErasurePlan plan, StoreEraser.Progress progress) throws IOException;

    /** Returns whether an erasure was interrupted here, or was made elsewhere and is not carried out here yet. */
    boolean hasUnfinished() throws IOException;

    /** Carries those out, and returns whether there were any. */
    boolean finish() throws IOException;

    /** Returns the kinds of copy that this store's erasure of a plan cannot reach. */
    List<String> outOfReach(ErasurePlan plan);

    /** Carries the erasures to a remote, and returns the copies there that are out of reach. */
    default List<String> eraseFromRemote(StoreEraser.Progress progress) throws IOException {
        return List.of();
    }

    /** Returns the places in the store that hold some text without being entries. */
    default List<String> placesHolding(Predicate<String> text) throws IOException {
        return List.of();
    }

    /** Returns the paths of what other plugins wrote into the store for a workspace, and may not be synced. */
    default List<String> restrictedFilesOf(String key) throws IOException {
        return List.of();
    }
}
