package dev.gearloop.memory.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.erase.plan.ErasurePlanner;
import dev.gearloop.memory.erase.plan.ErasureRule;
import dev.gearloop.memory.markdown.Block;
import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.ErasureStore;
import dev.gearloop.memory.store.file.ErasureFiles;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.memory.store.file.WorkspaceFiles;
import dev.gearloop.memory.sync.history.HistoryReader;
import dev.gearloop.memory.sync.history.References;
import dev.gearloop.support.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;

/**
 * Finds what belongs to an erasure and is not named by its mark: entries that the erasing machine never saw, and bullets
 * that are only in the history. It must run while the erased entries are still there, because it needs their text.
 */
final class RemnantFinder {
    /** The remnants in the synced or the local part of the store. */
    private record Found(List<String> entries, List<String> blocks) {
        Found() {
            this(new ArrayList<>(), new ArrayList<>());
        }

        /** Returns whether there were any. */
        boolean addTo(ErasureStore erasures) throws IOException {
            boolean any = !entries.isEmpty() || !blocks.isEmpty();
            if (any) {
                erasures.add(ErasureMark.of(entries, blocks));
            }
            return any;
        }
    }

    private final StoreFiles files;
    private final EntryStore store;
    private final ErasurePlanner planner;
    private final StoreEraser.DerivedData derived;

    RemnantFinder(StoreFiles files, EntryStore store, ErasurePlanner planner, StoreEraser.DerivedData derived) {
        this.derived = derived;
        this.files = files;
        this.store = store;
        this.planner = planner;
    }

    /**
     * Records a further mark for what some new ones leave behind here, and returns how many entries that takes. The caller
     * holds the store's lock.
     */
    int markRemnants(Git git, List<ErasureMark> synced, List<ErasureMark> local) throws IOException {
        List<StoredEntry> entries = planner.everyEntry();
        TextAnalyzer analyzer = planner.analyzer();
        List<ErasureRule> rules = Stream.concat(
                        synced.stream().map(mark -> ErasureRule.of(mark, /* local= */ false, entries, analyzer)),
                        local.stream().map(mark -> ErasureRule.of(mark, /* local= */ true, entries, analyzer)))
                .filter(rule -> !(rule instanceof ErasureRule.Repeats repeats
                        && repeats.subjects().isEmpty()))
                .toList();
        if (rules.isEmpty()) {
            return 0;
        }
        derived.discardOpenTurns(text -> rules.stream().anyMatch(rule -> rule.takesMessage(text)));
        Set<String> syncedIds = new HashSet<>(store.syncedErasures().erasedIds());
        synced.forEach(mark -> syncedIds.addAll(mark.entries()));
        Set<String> localIds = new HashSet<>(store.localErasures().erasedIds());
        Found inSynced = new Found();
        Found inLocal = new Found();
        for (StoredEntry stored : entries) {
            boolean isLocal = stored.partition().local();
            if (rules.stream().anyMatch(rule -> rule.takes(stored))
                    && (isLocal ? localIds : syncedIds).add(stored.id())) {
                (isLocal ? inLocal : inSynced).entries().add(stored.id());
            }
        }

        // By digest, not by id: the entry may have had the text once, and have been edited since.
        HistoryReader.Visitor blocks = (path, content) -> {
            EntryLocation location = StorePaths.locationOf(path).orElseThrow();
            boolean isLocal = location.partition().local();
            MemoryFile file = MemoryFile.parse(content, path, Instant.EPOCH);
            file.blocks().stream()
                    .filter(block -> block.ids().stream().noneMatch((isLocal ? localIds : syncedIds)::contains))
                    .filter(block -> rules.stream().anyMatch(rule -> takes(rule, location, block)))
                    .forEach(block -> (isLocal ? inLocal : inSynced).blocks().add(file.digestOf(block)));
        };
        for (String path : StorePaths.listAll(files)) {
            if (StorePaths.locationOf(path).isPresent()) {
                blocks.visit(path, DurableFiles.read(files.resolve(path)));
            }
        }
        HistoryReader.read(
                git.repository,
                new References(git.repository).tips(),
                path -> StorePaths.locationOf(path).isPresent(),
                blocks);
        inSynced.addTo(store.syncedErasures());
        inLocal.addTo(store.localErasures());
        return inSynced.entries().size() + inLocal.entries().size();
    }

    /**
     * Does the same for a fetched history that still has erased entries, and returns whether it found anything. Whoever pushed
     * there may never sync again. What this machine has too was written after the erasure, and stays.
     */
    boolean markRemnantsIn(Git git, ObjectId theirs) throws IOException {
        List<StoredEntry> entries = new ArrayList<>();
        for (Map.Entry<String, ObjectId> file :
                TreeEntry.files(git.tree(Optional.of(theirs))).entrySet()) {
            Optional<EntryLocation> location = EntryLocation.parse(file.getKey());
            if (location.isPresent()) {
                MemoryFile.parse(git.read(file.getValue()), file.getKey(), Instant.EPOCH)
                        .entries()
                        .forEach(entry -> entries.add(new StoredEntry(entry, location.get())));
            }
        }
        TextAnalyzer analyzer = planner.analyzer();
        List<ErasureRule> rules = store.syncedErasures().marks().stream()
                .map(mark -> ErasureRule.of(mark, /* local= */ false, entries, analyzer))
                .toList();
        Set<String> known = new HashSet<>(store.syncedErasures().erasedIds());
        planner.everyEntry().stream()
                .filter(stored -> !stored.partition().local())
                .forEach(stored -> known.add(stored.id()));
        Found found = new Found();
        entries.stream()
                .filter(stored -> rules.stream().anyMatch(rule -> rule.takes(stored)) && known.add(stored.id()))
                .forEach(stored -> found.entries().add(stored.id()));
        return found.addTo(store.syncedErasures());
    }

    /** Returns the files, present or past, and the commit messages that still hold some text. They are the user's own, or other plugins'. */
    List<String> placesHolding(Git git, Predicate<String> text) throws IOException {
        Set<String> paths = new TreeSet<>();
        HistoryReader.Visitor search = (path, content) -> {
            if (text.test(new String(content, UTF_8))) {
                paths.add(path);
            }
        };
        for (String path : StorePaths.listAll(files)) {
            if (Files.size(files.resolve(path)) <= StoreFiles.MAX_FILE_BYTES) {
                search.visit(path, DurableFiles.read(files.resolve(path)));
            }
        }
        HistoryReader.read(
                git.repository, new References(git.repository).tips(), path -> !paths.contains(path), search);
        paths.removeIf(ErasureFiles::isSyncedMark);
        return Stream.concat(
                        paths.stream().map(path -> path + ", now or in its history"),
                        HistoryReader.commitsSaying(git.repository, text).stream()
                                .map(commit -> "commit " + commit + ", in its message"))
                .toList();
    }

    private static boolean takes(ErasureRule rule, EntryLocation location, Block block) {
        if (block.entry() == null) {
            return rule.takesNote(location.partition(), block);
        }
        // A workspace's name and links are no notes, and repeat none.
        boolean describesWorkspace = location.path().endsWith("/" + WorkspaceFiles.FILE);
        return (!describesWorkspace || rule instanceof ErasureRule.WholeWorkspace)
                && rule.takes(new StoredEntry(block.entry(), location));
    }
}
