package dev.gearloop.memory.erase;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.erase.plan.ErasurePlan;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.memory.store.ErasureStore;
import dev.gearloop.memory.store.database.DatabaseEntryStore;
import dev.gearloop.memory.sync.StoreEraser;
import dev.gearloop.support.JsonStateFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Erases from the database, in one transaction with the mark. No replica's search finds the entries after that. Each replica
 * then removes them from its own files: this one at once, and the others at their next tick.
 */
public final class DatabaseErasure implements StoreErasure {
    /** The names of the marks that this replica has carried out. */
    record State(Set<String> applied) {}

    private final DatabaseEntryStore store;
    private final DerivedCopies derived;
    private final JsonStateFile<State> state;

    public DatabaseErasure(PluginContext context, DatabaseEntryStore store, DerivedCopies derived) {
        this.store = store;
        this.derived = derived;
        state = StateFiles.of(context, "database-erasures", State.class, new State(Set.of()));
    }

    @Override
    public void erase(ErasurePlan plan, StoreEraser.Progress progress) throws IOException {
        Optional<ErasureMark> shared = plan.mark(/* local= */ false);
        Optional<ErasureMark> local = plan.mark(/* local= */ true);
        if (shared.filter(ErasureMark::keepLocal).isPresent()) {
            throw new ToolException(
                    "unsupported",
                    "With a database, keep_local would leave a copy on one replica only. Export the workspace first, and leave it out");
        }
        progress.begins("Erasing from the database");
        derived.discardOpenTurns(plan.rule()::takesMessage);
        store.locked(() -> {
            if (local.isPresent()) {
                store.localErasures().add(local.get());
            }
            if (shared.isPresent()) {
                eraseShared(plan, shared.get());
            }
            return plan;
        });
        progress.begins("Removing it from the search index");
        finish();
    }

    @Override
    public boolean hasUnfinished() throws IOException {
        return !unapplied(store.syncedErasures()).isEmpty()
                || !unapplied(store.localErasures()).isEmpty();
    }

    @Override
    public boolean finish() throws IOException {
        List<ErasureMark> local = unapplied(store.localErasures());
        List<ErasureMark> all = Stream.concat(local.stream(), unapplied(store.syncedErasures()).stream())
                .toList();
        if (all.isEmpty()) {
            return false;
        }
        for (ErasureMark mark : local) {
            eraseLocal(mark);
        }
        derived.remove(all.stream().flatMap(mark -> mark.entries().stream()).collect(toSet()));
        state.update(known ->
                new State(Stream.concat(known.applied().stream(), all.stream().map(ErasureMark::name))
                        .collect(toSet())));
        return true;
    }

    @Override
    public List<String> outOfReach(ErasurePlan plan) {
        return plan.mark(/* local= */ false).isEmpty()
                ? List.of()
                : List.of(
                        "The database's backups and write-ahead log, and its deleted rows until they are vacuumed",
                        "The index files of other replicas until their next tick. No search finds the text meanwhile",
                        "Memory's files and git remote from before the database was set");
    }

    private void eraseShared(ErasurePlan plan, ErasureMark mark) throws IOException {
        if (plan.workspace().isPresent()) {
            store.erase(mark, plan.workspace().get());
        } else {
            store.erase(
                    mark,
                    plan.entries().stream()
                            .map(StoredEntry::location)
                            .filter(location -> !location.partition().local())
                            .collect(toSet()));
        }
    }

    private void eraseLocal(ErasureMark mark) throws IOException {
        Set<String> ids = Set.copyOf(mark.entries());
        for (String path : store.newScanner().scan().keySet()) {
            EntryLocation location = EntryLocation.parse(path).orElseThrow();
            if (location.partition().local()
                    && mark.reaches(location.partition())
                    && store.read(location).entries().stream().anyMatch(entry -> ids.contains(entry.id()))) {
                store.update(location, entry -> Optional.of(entry).filter(kept -> !ids.contains(kept.id())));
            }
        }
    }

    private List<ErasureMark> unapplied(ErasureStore erasures) throws IOException {
        List<ErasureMark> marks = erasures.marks();
        Set<String> applied = marks.isEmpty() ? Set.of() : state.read().applied();
        return marks.stream().filter(mark -> !applied.contains(mark.name())).toList();
    }
}
