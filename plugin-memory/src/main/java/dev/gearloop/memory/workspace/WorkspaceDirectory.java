package dev.gearloop.memory.workspace;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.store.WorkspaceStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists the workspaces that a session may know of, and links and separates its own. */
public final class WorkspaceDirectory {

    private final Workspaces workspaces;
    private final WorkspaceStore store;
    private final EntryRetriever retriever;

    public WorkspaceDirectory(Workspaces workspaces, WorkspaceStore store, EntryRetriever retriever) {
        this.workspaces = workspaces;
        this.store = store;
        this.retriever = retriever;
    }

    /** Returns the session's own workspace first. */
    public List<WorkspaceSummary> list(Access access) throws IOException {
        Map<String, Partition> partitions =
                new LinkedHashMap<>(Map.of(access.workspace().key(), access.workspace()));
        withEntries().stream()
                .filter(access::reaches)
                .forEach(partition -> partitions.putIfAbsent(partition.key(), partition));
        List<WorkspaceSummary> summaries = new ArrayList<>();
        for (Partition partition : partitions.values()) {
            summaries.add(summary(access, partition));
        }
        return summaries;
    }

    /** Returns the names of the same workspaces. It counts nothing, so it is quick in a large store. */
    public Map<Partition, String> names(Access access) throws IOException {
        Map<Partition, String> names = new LinkedHashMap<>(Map.of(access.workspace(), access.name()));
        for (Partition partition : withEntries()) {
            if (access.reaches(partition)
                    && !partition.key().equals(access.workspace().key())) {
                names.put(partition, store.name(partition));
            }
        }
        return names;
    }

    /** Returns what a session would see that works in another of those workspaces. */
    public Access asSeenFrom(Access access, String key) throws IOException {
        for (Map.Entry<Partition, String> workspace : names(access).entrySet()) {
            if (workspace.getKey().key().equals(key)
                    && !key.equals(access.workspace().key())) {
                return new Access(
                        workspace.getKey(),
                        workspace.getValue(),
                        workspace.getKey().local() ? access.keys() : Set.of(key),
                        access.offBecause(),
                        access.provenance(),
                        access.harness());
            }
        }
        return access;
    }

    /** Links the session's workspace to the one with a name or key. */
    public void link(Access access, String name) throws IOException {
        access.requireWriter();
        access.requireUnconfined();
        workspaces.link(access, named(access, name));
    }

    public void separate(Access access, Path directory) throws IOException {
        access.requireWriter();
        access.requireUnconfined();
        workspaces.separate(access, directory);
    }

    private WorkspaceSummary summary(Access access, Partition partition) throws IOException {
        int entries = retriever.readWithoutRefresh(
                searcher -> searcher.count(EntryFilter.partition(partition).current()));
        String mode = partition.local() ? "local" : "synced";
        if (partition.equals(access.workspace())) {
            return new WorkspaceSummary(partition.key(), access.name(), mode, entries, "current");
        }
        String relation = access.keys().contains(partition.key()) ? "linked" : "other";
        return new WorkspaceSummary(partition.key(), store.name(partition), mode, entries, relation);
    }

    // A local workspace is not listed from outside, but one that was renamed can be linked by its name.
    private Partition named(Access access, String name) throws IOException {
        List<Partition> named = new ArrayList<>();
        for (Partition partition : withEntries()) {
            boolean linkable = !partition.key().equals(access.workspace().key())
                    && (access.workspace().local() || !partition.local());
            if (linkable
                    && (partition.key().equals(name) || store.name(partition).equalsIgnoreCase(name))) {
                named.add(partition);
            }
        }
        if (named.isEmpty()) {
            throw new ToolException(
                    "not_found", "No other workspace is named '" + name + "'; the action list shows them");
        }
        if (named.size() > 1) {
            List<String> keys = named.stream().map(Partition::key).toList();
            throw new ToolException("not_found", "Several workspaces have that name; give a key: " + keys);
        }
        return named.get(0);
    }

    private List<Partition> withEntries() throws IOException {
        return retriever.read(EntrySearcher::locations).stream()
                .map(EntryLocation::partition)
                .filter(partition -> !partition.isGlobal())
                .distinct()
                .toList();
    }
}
