package dev.gearloop.memory;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.capture.JobStore;
import dev.gearloop.memory.erase.DerivedCopies;
import dev.gearloop.memory.erase.StoreErasure;
import dev.gearloop.memory.erase.plan.ErasurePlanner;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.remember.DuplicateMerger;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.memory.status.StoreHealth;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.sync.Sync;
import dev.gearloop.memory.sync.SyncStatus;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.IoSupplier;
import java.util.List;
import java.util.Optional;

/** What differs between memory in files and memory in a database. */
interface Storage {
    /**
     * The work that a store needs besides reading and writing.
     *
     * @param exchange the idle passes that share what was written; they run before the index is saved
     * @param housekeeping the idle passes that can wait until after that
     * @param commit makes a burst of writes part of the store's history, if it has one
     */
    record Upkeep(
            StoreErasure erasure,
            StoreHealth health,
            Optional<Sync> sync,
            List<Maintenance.Pass> exchange,
            List<Maintenance.Pass> housekeeping,
            IoSupplier<?> commit) {}

    /** The parts of memory that upkeep works with. */
    record Parts(
            Workspaces workspaces,
            ErasurePlanner planner,
            DerivedCopies derived,
            DuplicateMerger duplicates,
            SyncStatus syncStatus,
            PassLog passLog,
            IdlePasses idle) {}

    static Storage of(PluginContext context, MemorySettings settings) {
        return context.database()
                .<Storage>map(database -> new DatabaseStorage(context, settings, database))
                .orElseGet(() -> new FileStorage(context, settings));
    }

    EntryStore entries();

    JobStore jobs();

    Upkeep upkeep(Parts parts);
}
