package dev.gearloop.memory.workspace;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Session;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.memory.store.WorkspaceStore;
import dev.gearloop.support.Failures;
import dev.gearloop.support.FileCache;
import dev.gearloop.support.JsonStateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a session's workspace, and links and separates workspaces. */
public final class Workspaces {

    /**
     * What a folder was when it was last seen.
     *
     * @param project what rules know it by, should the folder be removed; release 0.1.0 did not record it
     */
    record LastSeenFolder(
            @JsonProperty("place") Partition partition,
            boolean knownByFolder,
            String birth,
            ProjectIdentity.@Nullable Remembered project) {}

    record Folders(Map<String, LastSeenFolder> seen, Set<String> apart) {}

    private final PluginContext context;
    private final List<WorkspaceRule> rules;
    private final WorkspaceStore store;
    private final JsonStateFile<Folders> folders;
    private final RemoteAliases aliases;
    private final FileCache<Folders> cache = new FileCache<>();

    public Workspaces(PluginContext context, List<WorkspaceRule> rules, WorkspaceStore store) {
        this.context = context;
        this.rules = rules;
        this.store = store;
        aliases = new RemoteAliases(context.environment());
        folders = StateFiles.of(context, "folders", Folders.class, new Folders(Map.of(), Set.of()));
    }

    /** Returns what a session may do now. */
    public Access of(Session session) throws IOException {
        return ofPresent(session.provenance()).inHarness(session.harness().orElse(""));
    }

    private Access ofPresent(Provenance provenance) throws IOException {
        Folders known = knownFolders(provenance);
        ProjectIdentity project = project(provenance, known);
        Access access = access(provenance, project);
        if (provenance.workspaceKey().isEmpty() && (!access.off() || access.isOffByRule()) && !access.subagent()) {
            recordFolder(project, access, known);
            // Recording may have linked it to the workspace that it was before.
            return known.equals(knownFolders(provenance)) ? access : access(provenance, project);
        }
        return access;
    }

    /** Returns what may be done with data from earlier, once the rules have been asked again. */
    public Access ofEarlier(Provenance earlier) throws IOException {
        Provenance provenance = context.applyRules(earlier);
        Folders known = knownFolders(provenance);
        Path directory = provenance.workingDirectory();
        ProjectIdentity project = project(provenance, known);
        // The folder may have been a clone. It is a workspace of its own then, so no living repository turns local.
        boolean inNoRepository = project.isKnownByFolder() && project.root().equals(ProjectIdentity.real(directory));
        boolean remoteIsUnknown = inNoRepository
                && Files.notExists(directory)
                && lastSeen(directory, known).isEmpty();
        if (remoteIsUnknown && rules.stream().anyMatch(WorkspaceRule::restrictsARemote)) {
            provenance = provenance.restrictedTo(Retention.LOCAL);
        }
        return access(provenance, project);
    }

    /** Returns the folders in which a workspace was seen, for work that did not record its provenance. */
    public List<Path> foldersOf(Partition partition) throws IOException {
        return folders.read().seen().entrySet().stream()
                .filter(seen -> seen.getValue().partition().key().equals(partition.key()))
                .map(seen -> Path.of(seen.getKey()))
                .toList();
    }

    /** Returns what memory's own rules say of a place. The host asks this on behalf of every plugin. */
    public Retention retention(Provenance provenance) throws IOException {
        return retention(project(provenance, knownFolders(provenance)));
    }

    private Retention retention(ProjectIdentity project) throws IOException {
        Optional<WorkspaceRule> rule =
                rules.stream().filter(each -> each.matches(project)).findFirst();
        if (rule.isPresent()) {
            return rule.get().mode().retention();
        }
        // Once local, a workspace stays so in a clone that no rule covers.
        return wasLocal(project) ? Retention.LOCAL : Retention.SYNCED;
    }

    private Access access(Provenance provenance, ProjectIdentity project) throws IOException {
        Retention own = retention(project);
        Retention retention = own.stricter(provenance.retention());
        Partition partition = new Partition(project.key(), retention == Retention.LOCAL);
        Set<String> keys = provenance.isConfined() ? Set.of(partition.key()) : store.linkedKeys(partition.key());
        Optional<String> offBecause = retention == Retention.NONE
                ? Optional.of(own == Retention.NONE ? Access.OFF_BY_RULE : Access.OFF_BY_HOST)
                : Optional.empty();
        return new Access(
                partition, project.name(), keys, offBecause, provenance.restrictedTo(retention), /* harness= */ "");
    }

    private Folders knownFolders(Provenance provenance) throws IOException {
        return provenance.workspaceKey().isPresent() ? folders.empty() : cache.get(folders.file(), folders::read);
    }

    private ProjectIdentity project(Provenance provenance, Folders known) {
        Path directory = provenance.workingDirectory();
        return provenance
                .workspaceKey()
                .map(key -> ProjectIdentity.named(key, directory, aliases))
                .orElseGet(() -> project(directory, known));
    }

    /** Returns what a folder that has been removed, such as a worktree, was part of. */
    private static Optional<ProjectIdentity> lastSeen(Path directory, Folders known) {
        Path real = ProjectIdentity.real(directory);
        for (Path root = real; root != null && Files.notExists(root); root = root.getParent()) {
            LastSeenFolder seen = known.seen().get(root.toString());
            if (seen != null && seen.project() != null && (root.equals(real) || !seen.knownByFolder())) {
                return Optional.of(seen.project().at(root, directory));
            }
        }
        return Optional.empty();
    }

    public boolean hasRules() {
        return !rules.isEmpty();
    }

    /** Returns the key under which the entries of a workspace are kept that a harness has named. */
    public static String keyOfNamed(String workspaceKey) {
        return ProjectIdentity.keyOfNamed(workspaceKey);
    }

    void link(Access access, Partition other) throws IOException {
        store.createIfMissing(access.workspace(), access.name());
        store.link(access.workspace(), other);
        store.link(other, access.workspace());
    }

    /** Ends a workspace's links or, if it has none, gives the directory a workspace of its own. */
    void separate(Access access, Path directory) throws IOException {
        if (access.keys().size() == 1) {
            folders.update(known -> new Folders(
                    known.seen(),
                    Stream.concat(
                                    known.apart().stream(),
                                    Stream.of(ProjectIdentity.real(directory).toString()))
                            .collect(Collectors.toSet())));
            if (access.workspace().local()) {
                ProjectIdentity project = project(directory, folders.read());
                store.createIfMissing(Partition.local(project.key()), project.name());
            }
            return;
        }
        String own = access.workspace().key();
        for (String key : access.keys()) {
            for (Partition partition : Partition.allOf(key)) {
                store.unlink(partition, linked -> key.equals(own) || linked.equals(own));
            }
        }
    }

    private boolean wasLocal(ProjectIdentity project) throws IOException {
        Optional<String> byAlias = project.keyByAlias();
        return store.exists(Partition.local(project.key()))
                || (byAlias.isPresent() && store.exists(Partition.local(byAlias.get())));
    }

    private ProjectIdentity project(Path directory, Folders known) {
        ProjectIdentity project = lastSeen(directory, known).orElseGet(() -> ProjectIdentity.of(directory, aliases));
        Path real = ProjectIdentity.real(directory);
        return known.apart().stream()
                .map(Path::of)
                .filter(real::startsWith)
                .max(Comparator.comparingInt(Path::getNameCount))
                .map(project::apart)
                .orElse(project);
    }

    private void recordFolder(ProjectIdentity project, Access access, Folders known) {
        Partition partition = access.workspace();
        String folder = project.root().toString();
        LastSeenFolder now =
                new LastSeenFolder(partition, project.isKnownByFolder(), project.birth(), project.remembered());
        if (now.equals(known.seen().get(folder))) {
            return;
        }
        try {
            // A folder that is off is recorded only so that its rule still finds it once it is removed.
            if (!access.off()) {
                linkToFormerWorkspaces(project, partition, known);
            }
            folders.update(current -> {
                Map<String, LastSeenFolder> seen = new TreeMap<>(current.seen());
                seen.put(folder, now);
                return new Folders(seen, current.apart());
            });
        } catch (IOException e) {
            // Recall must work in a read-only home.
            context.logger()
                    .log(System.Logger.Level.WARNING, "Cannot note the folder " + folder + ": " + Failures.explain(e));
        }
    }

    /** Keeps a repository's memory with it when it gains a remote, when it has none and moves, or when its alias is resolved. */
    private void linkToFormerWorkspaces(ProjectIdentity project, Partition partition, Folders known)
            throws IOException {
        for (Partition former : project.keyByAlias().map(Partition::allOf).orElse(List.of())) {
            linkToFormer(project, partition, former);
        }
        String folder = project.root().toString();
        for (Map.Entry<String, LastSeenFolder> earlier : known.seen().entrySet()) {
            LastSeenFolder was = earlier.getValue();
            Partition former = was.partition();
            boolean gainedRemote =
                    earlier.getKey().equals(folder) && !known.apart().contains(folder);
            boolean moved = !was.birth().isEmpty()
                    && was.birth().equals(project.birth())
                    && Files.notExists(Path.of(earlier.getKey()));
            boolean changedKey = was.knownByFolder() && !former.key().equals(partition.key());
            if (changedKey && (gainedRemote || moved)) {
                linkToFormer(project, partition, former);
            }
        }
    }

    private void linkToFormer(ProjectIdentity project, Partition partition, Partition former) throws IOException {
        if (store.exists(former)) {
            Partition present = new Partition(partition.key(), partition.local() || former.local());
            store.createIfMissing(present, project.name());
            store.link(present, former);
        }
    }
}
