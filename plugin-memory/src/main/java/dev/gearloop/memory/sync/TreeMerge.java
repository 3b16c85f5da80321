package dev.gearloop.memory.sync;

import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.support.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** Merges a fetched commit into the store. The caller holds the store's lock, and has just committed. */
final class TreeMerge {
    private final StoreFiles store;
    private final Git git;
    private final Map<String, String> heldBack;

    TreeMerge(StoreFiles store, Git git, Map<String, String> heldBack) {
        this.store = store;
        this.git = git;
        this.heldBack = heldBack;
    }

    /** Returns the paths that the commit changed, or nothing if this machine had the commit already. */
    Optional<List<String>> merge(ObjectId theirs) throws IOException {
        Optional<ObjectId> ours = git.resolve(Constants.HEAD);
        Optional<ObjectId> base = ours.isPresent() ? git.mergeBase(ours.get(), theirs) : Optional.empty();
        if (base.equals(Optional.of(theirs))) {
            return Optional.empty();
        }
        Map<String, TreeEntry> mine = git.tree(ours);
        Map<String, TreeEntry> merged = mergeTrees(git.tree(base), mine, git.tree(Optional.of(theirs)));
        // Files first: after a crash they are committed as this machine's own, and the next merge finds them equal.
        List<String> changed = checkOut(mine, merged);
        git.move(
                Constants.HEAD,
                base.equals(ours)
                        ? theirs
                        : git.commit(merged, List.of(ours.orElseThrow(), theirs), "Merge another machine's memory"));
        git.writeIndex(mine, merged, Map.of());
        return Optional.of(changed);
    }

    /** Merges the files by content. For modes, links and submodules, the side that changed one wins. */
    private Map<String, TreeEntry> mergeTrees(
            Map<String, TreeEntry> base, Map<String, TreeEntry> ours, Map<String, TreeEntry> theirs)
            throws IOException {
        Function<String, @Nullable TreeEntry> later =
                path -> Objects.equals(ours.get(path), base.get(path)) ? theirs.get(path) : ours.get(path);
        NavigableMap<String, TreeEntry> merged = new TreeMap<>();
        mergeFiles(TreeEntry.files(base), TreeEntry.files(ours), TreeEntry.files(theirs))
                .forEach((path, content) -> merged.put(path, TreeEntry.file(content, later.apply(path))));
        for (String path : union(ours, theirs)) {
            TreeEntry entry = later.apply(path);
            if (entry != null && !entry.isCheckedOutAt(path)) {
                merged.putIfAbsent(path, entry);
            }
        }
        TreeEntry.removeLinksInPlaceOfFolders(merged);
        return merged;
    }

    /** Reads JSON, or gives a missing node. */
    static JsonNode json(byte[] content) {
        try {
            return JsonMapper.shared().readTree(content);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    private Map<String, ObjectId> mergeFiles(
            Map<String, ObjectId> base, Map<String, ObjectId> ours, Map<String, ObjectId> theirs) throws IOException {
        Map<String, ObjectId> merged = new TreeMap<>(ours);
        merged.entrySet()
                .removeIf(file ->
                        !theirs.containsKey(file.getKey()) && file.getValue().equals(base.get(file.getKey())));
        for (Map.Entry<String, ObjectId> file : theirs.entrySet()) {
            String path = file.getKey();
            ObjectId mine = ours.get(path);
            if (file.getValue().equals(base.get(path)) || file.getValue().equals(mine)) {
                continue;
            }
            merged.putAll(
                    mine == null || mine.equals(base.get(path))
                            ? Map.of(path, file.getValue())
                            : reconcile(path, base.get(path), mine, file.getValue()));
        }
        return merged;
    }

    private Map<String, ObjectId> reconcile(String path, @Nullable ObjectId base, ObjectId ours, ObjectId theirs)
            throws IOException {
        if (StorePaths.holdsEntries(path)) {
            return Map.of(
                    path,
                    git.insert(EntryMerge.merge(parse(path, base), parse(path, ours), parse(path, theirs))
                            .render()));
        }
        if (path.startsWith("global/tasks/")) {
            // A task's later state wins, and the index is written again from the tasks.
            String mine = json(git.read(ours)).path("backedUpAt").toString();
            return Map.of(
                    path,
                    mine.compareTo(json(git.read(theirs)).path("backedUpAt").toString()) >= 0 ? ours : theirs);
        }
        return Map.of(path, ours, path + ".conflict-" + theirs.name().substring(0, 8), theirs);
    }

    private MemoryFile parse(String path, @Nullable ObjectId blob) throws IOException {
        MemoryFile file = MemoryFile.parse(git.read(blob), path, Instant.EPOCH);
        if (file.refusal().isPresent()) {
            throw new IOException(
                    "Cannot merge " + path + ", because " + file.refusal().get());
        }
        return file;
    }

    /** Writes the files that differ, once it is sure that none of them overwrites anything that is not in git. */
    private List<String> checkOut(Map<String, TreeEntry> oldTree, Map<String, TreeEntry> newTree) throws IOException {
        Map<String, ObjectId> before = TreeEntry.files(oldTree);
        Map<String, ObjectId> after = TreeEntry.files(newTree);
        List<String> changed = union(before, after).stream()
                .filter(path -> !Objects.equals(oldTree.get(path), newTree.get(path)))
                .toList();
        for (String path : changed) {
            if (heldBack.containsKey(path)) {
                throw new IOException("Cannot merge into " + path + ": " + heldBack.get(path));
            }
            Path file = store.resolve(path);
            if (Files.exists(file) && !holds(file, before.get(path)) && !holds(file, after.get(path))) {
                throw new IOException("Cannot merge, because that would overwrite " + file
                        + ", which is not in git as it is; commit it, or move it away");
            }
        }
        for (String path : changed) {
            Path file = store.resolve(path);
            TreeEntry entry = newTree.get(path);
            if (entry == null || !entry.isFile()) {
                Files.deleteIfExists(file);
            } else {
                DurableFiles.replaceUnderLock(file, git.read(entry.id()));
                if (entry.mode() == FileMode.EXECUTABLE_FILE && !file.toFile().setExecutable(true)) {
                    throw new IOException("Cannot make " + file + " executable");
                }
            }
        }
        return changed;
    }

    private boolean holds(Path file, @Nullable ObjectId content) throws IOException {
        return content != null && Arrays.equals(DurableFiles.read(file), git.read(content));
    }

    private static Set<String> union(Map<String, ?> one, Map<String, ?> other) {
        Set<String> paths = new TreeSet<>(one.keySet());
        paths.addAll(other.keySet());
        return paths;
    }
}
