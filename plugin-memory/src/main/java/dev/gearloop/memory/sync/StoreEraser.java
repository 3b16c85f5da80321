package dev.gearloop.memory.sync;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.erase.plan.ErasurePlan;
import dev.gearloop.memory.erase.plan.ErasurePlanner;
import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.ErasureStore;
import dev.gearloop.memory.store.file.ErasureFiles;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.memory.sync.history.FileFilter;
import dev.gearloop.memory.sync.history.HistoryRewriter;
import dev.gearloop.memory.sync.history.ObjectPruner;
import dev.gearloop.memory.sync.history.References;
import dev.gearloop.support.JsonStateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;

/**
 * Carries out erasures on this machine, whichever machine marked them.
 *
 * <ul>
 *   <li>The mark is written first. Every later stage can be repeated, and a mark counts as applied only after the last.
 *       So after a crash the next tick or sync finishes the work.
 *   <li>All marks are always applied together, so that the order in which a machine learns of them does not matter.
 *   <li>The locks are taken in a sync's order: first the sync's, then the store's.
 * </ul>
 */
public final class StoreEraser {
    /** Hears of each stage before it begins. */
    public interface Progress {
        Progress NONE = stage -> {};

        void begins(String stage);
    }

    /** Removes erased entries from what was derived from the store. */
    public interface DerivedData {
        void remove(Set<String> erasedIds) throws IOException;

        /** Keeps the turns that have not ended yet from bringing a text back. */
        void discardOpenTurns(Predicate<String> repeatsErased) throws IOException;
    }

    /**
     * How far this machine is.
     *
     * @param applied the names of the marks that it has carried out
     * @param remoteIsOwed whether the remote, or what was fetched from it, may still hold erased text
     */
    record State(Set<String> applied, boolean remoteIsOwed) {}

    private final StoreFiles files;
    private final EntryStore store;
    private final StoreRepository repository;
    private final RemnantFinder remnants;
    private final DerivedData derived;
    private final JsonStateFile<State> state;

    public StoreEraser(
            PluginContext context,
            StoreFiles files,
            EntryStore store,
            StoreRepository repository,
            ErasurePlanner planner,
            DerivedData derived) {
        this.files = files;
        this.store = store;
        this.repository = repository;
        this.derived = derived;
        remnants = new RemnantFinder(files, store, planner, derived);
        state = StateFiles.of(context, "erasures", State.class, new State(Set.of(), /* remoteIsOwed= */ false));
    }

    /** Marks what a plan takes, and removes it from this machine. */
    public void erase(ErasurePlan plan, Progress progress) throws IOException {
        try (PathLock ignored = repository.syncLock();
                Git git = repository.open()) {
            files.locked(() -> {
                requireRewritable(git);
                int marksBefore = store.syncedErasures().marks().size();
                Optional<ErasureMark> synced = plan.mark(/* local= */ false);
                if (synced.isPresent()) {
                    setRemoteOwed(true);
                    store.syncedErasures().add(synced.get());
                }
                Optional<ErasureMark> local = plan.mark(/* local= */ true);
                if (local.isPresent()) {
                    store.localErasures().add(local.get());
                }
                apply(git, List.of(), progress);
                // A local entry, too, can have been repeated in the synced history.
                setRemoteOwed(isRemoteOwed() || store.syncedErasures().marks().size() > marksBefore);
                return plan;
            });
        }
    }

    public boolean hasUnfinished() throws IOException {
        return !unapplied(store.syncedErasures()).isEmpty()
                || !unapplied(store.localErasures()).isEmpty();
    }

    /** Finishes the erasures that were interrupted, and returns whether there were any. */
    public boolean finish() throws IOException {
        if (!hasUnfinished()) {
            return false;
        }
        try (PathLock ignored = repository.syncLock();
                Git git = repository.open()) {
            return files.locked(() -> {
                boolean unfinished = hasUnfinished();
                if (unfinished) {
                    apply(git, List.of(), Progress.NONE);
                }
                return unfinished;
            });
        }
    }

    public boolean isRemoteOwed() throws IOException {
        return state.read().remoteIsOwed();
    }

    /** See {@link RemnantFinder#placesHolding}. */
    public List<String> placesHolding(Predicate<String> text) throws IOException {
        try (Git git = repository.open()) {
            return remnants.placesHolding(git, text);
        }
    }

    /**
     * Carries out the erasures that a fetched commit brings, and returns how many entries went that only this machine had. If there
     * were any erasures, what was fetched is gone. The caller holds the sync's lock.
     */
    Optional<Integer> adopt(Git git, ObjectId theirs) throws IOException {
        List<ErasureMark> known = store.syncedErasures().marks();
        Set<String> paths = known.stream()
                .map(mark -> ErasureFiles.SYNCED + "/" + mark.name() + ".json")
                .collect(toSet());
        List<ErasureMark> arrived = new ArrayList<>();
        for (Map.Entry<String, ObjectId> file :
                TreeEntry.files(git.tree(Optional.of(theirs))).entrySet()) {
            if (ErasureFiles.isSyncedMark(file.getKey()) && !paths.contains(file.getKey())) {
                arrived.add(ErasureFiles.parse("The remote's " + file.getKey(), git.read(file.getValue())));
            }
        }
        arrived.removeAll(known);
        return arrived.isEmpty()
                ? Optional.empty()
                : Optional.of(files.locked(() -> apply(git, arrived, Progress.NONE)));
    }

    /**
     * Erases what repeats the erased entries in a fetched history, and returns whether there was anything. What was fetched
     * is gone then. The caller holds the sync's lock.
     */
    boolean eraseRemnantsIn(Git git, ObjectId theirs) throws IOException {
        return files.locked(() -> {
            boolean found = remnants.markRemnantsIn(git, theirs);
            if (found) {
                apply(git, List.of(), Progress.NONE);
            }
            return found;
        });
    }

    /** Returns a commit as it is without the erased text, which is usually the commit itself. */
    ObjectId withoutErased(Git git, ObjectId commit, Optional<ObjectId> clean) throws IOException {
        List<ErasureMark> marks = store.syncedErasures().marks();
        return marks.isEmpty() ? commit : new HistoryRewriter(git.repository, filterOf(marks)).rewrite(commit, clean);
    }

    /** Erases everything once more, for text that has come back into the files. The caller holds the sync's lock. */
    void repeat(Git git) throws IOException {
        files.locked(() -> apply(git, List.of(), Progress.NONE));
    }

    /** Drops what was fetched and is not needed. The caller holds the sync's lock. */
    void pruneFetched(Git git) throws IOException {
        files.locked(() -> {
            git.delete(NetworkRemote.FETCHED);
            new References(git.repository).replace(Map.of());
            ObjectPruner.prune(git.repository);
            return git;
        });
    }

    void setRemoteOwed(boolean owed) throws IOException {
        state.update(known -> new State(known.applied(), owed));
    }

    /** Returns how many entries went that no mark had named. */
    private int apply(Git git, List<ErasureMark> arrived, Progress progress) throws IOException {
        requireRewritable(git);
        progress.begins("Searching the history");
        git.delete(NetworkRemote.FETCHED);
        List<ErasureMark> fresh = Stream.concat(unapplied(store.syncedErasures()).stream(), arrived.stream())
                .toList();
        keepLocally(fresh.stream().filter(ErasureMark::keepLocal).toList());
        int unnamed = remnants.markRemnants(git, fresh, unapplied(store.localErasures()));
        for (ErasureMark mark : arrived) {
            store.syncedErasures().add(mark);
        }
        List<ErasureMark> synced = store.syncedErasures().marks();
        List<ErasureMark> local = store.localErasures().marks();

        progress.begins("Erasing from the files");
        filterFiles(BlockFilter.of(synced), BlockFilter.of(local));
        FileRemover.of(synced).applyTo(files);
        progress.begins("Rewriting the history");
        rewriteHistory(git, filterOf(synced));
        progress.begins("Removing the old git objects");
        ObjectPruner.prune(git.repository);
        progress.begins("Removing it from the search index");
        List<ErasureMark> all = Stream.concat(synced.stream(), local.stream()).toList();
        derived.remove(all.stream().flatMap(mark -> mark.entries().stream()).collect(toSet()));

        Set<String> names = all.stream().map(ErasureMark::name).collect(toSet());
        state.update(known -> new State(names, known.remoteIsOwed()));
        return unnamed;
    }

    /** Merges whole files into the local store, so that what a person wrote around the entries is kept too. */
    private void keepLocally(List<ErasureMark> marks) throws IOException {
        for (String path : StorePaths.list(files.root(), Integer.MAX_VALUE)) {
            Optional<EntryLocation> location = StorePaths.locationOf(path);
            if (location.isPresent()
                    && marks.stream()
                            .anyMatch(mark -> mark.reaches(location.get().partition()))) {
                MemoryFile synced = files.readWritable(path);
                files.rewrite(
                        Partition.LOCAL + path,
                        location.get().layer().title(),
                        local -> EntryMerge.merge(MemoryFile.of("", List.of()), local, synced));
            }
        }
    }

    private void filterFiles(BlockFilter synced, BlockFilter local) throws IOException {
        List<String> paths = StorePaths.listAll(files);
        for (String path : paths) {
            // What a killed write left behind.
            if (path.matches(".*/\\.[^/]+\\.md\\.draft")) {
                Files.delete(files.resolve(path));
            }
        }
        for (String path : paths) {
            BlockFilter filter = path.startsWith(Partition.LOCAL) ? local : synced;
            if (filter.concerns(path)) {
                filter.applyTo(files, path);
            }
        }
    }

    private static FileFilter filterOf(List<ErasureMark> marks) {
        return BlockFilter.of(marks).or(FileRemover.of(marks));
    }

    private static void rewriteHistory(Git git, FileFilter filter) throws IOException {
        References references = new References(git.repository);
        Map<ObjectId, ObjectId> copies = new HistoryRewriter(git.repository, filter).rewriteAll(references.tips());
        for (String name : references.namesOf(copies.keySet())) {
            git.awaitLock(name);
        }
        references.replace(copies);
        Map<String, TreeEntry> tree = git.tree(git.resolve(Constants.HEAD));
        git.writeIndex(tree, tree, Map.of());
    }

    private static void requireRewritable(Git git) throws IOException {
        git.requireNoObstacle();
        git.awaitLock("index");
        Path worktrees = git.repository.getDirectory().toPath().resolve("worktrees");
        if (Files.isDirectory(worktrees) && !PathUtils.isEmptyDirectory(worktrees)) {
            throw new IOException("Nothing can be erased while " + git.repository.getWorkTree()
                    + " has further work trees; remove them with git worktree remove");
        }
    }

    private List<ErasureMark> unapplied(ErasureStore erasures) throws IOException {
        List<ErasureMark> marks = erasures.marks();
        Set<String> applied = marks.isEmpty() ? Set.of() : state.read().applied();
        return marks.stream().filter(mark -> !applied.contains(mark.name())).toList();
    }
}
