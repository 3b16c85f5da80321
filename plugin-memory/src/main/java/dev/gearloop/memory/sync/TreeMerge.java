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
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Constants;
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
    /** Returns whether the commit had anything new. */
    boolean merge(ObjectId theirs) throws IOException {
        Optional<ObjectId> ours = git.resolve(Constants.HEAD);
        Optional<ObjectId> base = ours.isPresent() ? git.mergeBase(ours.get(), theirs) : Optional.empty();
        if (base.equals(Optional.of(theirs))) {
            return false;
        }
        Map<String, ObjectId> mine = git.files(ours);
        Map<String, ObjectId> merged = mergeFiles(git.files(base), mine, git.files(Optional.of(theirs)));
        // Files first: after a crash they are committed as this machine's own, and the next merge finds them equal.
        checkOut(mine, merged);
        git.move(
                Constants.HEAD,
                base.equals(ours)
                        ? theirs
                        : git.commit(merged, List.of(ours.orElseThrow(), theirs), "Merge another machine's memory"));
        git.writeIndex(merged, Map.of());
        return true;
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
        if (Commit.holdsEntries(path)) {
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

    private void checkOut(Map<String, ObjectId> before, Map<String, ObjectId> after) throws IOException {
        List<String> changed = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(path -> !Objects.equals(before.get(path), after.get(path)))
                .toList();
        for (String path : changed) {
            if (heldBack.containsKey(path)) {
                throw new IOException("Cannot merge into " + path + ": " + heldBack.get(path));
            }
        }
        for (String path : changed) {
            Path file = store.resolve(path);
            if (!before.containsKey(path)
                    && Files.exists(file)
                    && !Arrays.equals(DurableFiles.read(file), git.read(after.get(path)))) {
                throw new IOException(
                        "Cannot merge, because that would overwrite " + file + ", which is not in git; move it away");
            }
            if (after.containsKey(path)) {
                DurableFiles.replaceUnderLock(file, git.read(after.get(path)));
            } else {
                Files.deleteIfExists(file);
            }
        }
    }
}
