package dev.gearloop.memory.workspace;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Session;
import dev.gearloop.api.SessionService;
import dev.gearloop.memory.entry.Partition;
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

/** Finds a session's workspace, and links and separates workspaces. */
public final class Workspaces {
    /** What a folder was when it was last seen. */
    record LastSeenFolder(@JsonProperty("place") Partition partition, boolean knownByFolder, String birth) {}

    record Folders(Map<String, LastSeenFolder> seen, Set<String> apart) {}

    private record SessionTraits(Path directory, Optional<String> key, boolean confined, boolean subagent) {}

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
        folders = new JsonStateFile<>(context, "folders", Folders.class, new Folders(Map.of(), Set.of()));
    }

    public Access of(Session session) throws IOException {
        return of(new SessionTraits(
                session.workingDirectory(), session.workspaceKey(), session.isConfined(), session.isSubagent()));
    }

    public Access of(SessionService.Saved session) throws IOException {
        return of(new SessionTraits(
                session.workingDirectory(), session.workspaceKey(), session.isConfined(), session.isSubagent()));
    }

    /** Returns what an ordinary session in a directory may do. */
    public Access of(Path directory) throws IOException {
        return of(new SessionTraits(directory, Optional.empty(), /* confined= */ false, /* subagent= */ false));
    }

    private Access of(SessionTraits session) throws IOException {
        Folders known = session.key().isPresent() ? folders.empty() : cache.get(folders.file(), folders::read);
        ProjectIdentity project = session.key()
                .map(key -> ProjectIdentity.named(key, session.directory(), aliases))
                .orElseGet(() -> project(session.directory(), known));
        Optional<WorkspaceRule.Mode> ruled = rules.stream()
                .filter(rule -> rule.matches(project))
                .map(WorkspaceRule::mode)
                .findFirst();
        // Once local, a workspace stays so in a clone that no rule covers.
        boolean local = ruled.isPresent() ? ruled.get() == WorkspaceRule.Mode.LOCAL : wasLocal(project);
        Partition partition = new Partition(project.key(), local);
        boolean off = ruled.equals(Optional.of(WorkspaceRule.Mode.OFF));
        if (session.key().isEmpty() && !off && !session.subagent()) {
            recordFolder(project, partition, known);
        }
        Set<String> keys = session.confined() ? Set.of(partition.key()) : store.linkedKeys(partition.key());
        return new Access(partition, project.name(), keys, off, session.confined(), session.subagent());
    }

    public boolean hasRules() {
        return !rules.isEmpty();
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
        ProjectIdentity project = ProjectIdentity.of(directory, aliases);
        Path real = ProjectIdentity.real(directory);
        return known.apart().stream()
                .map(Path::of)
                .filter(real::startsWith)
                .max(Comparator.comparingInt(Path::getNameCount))
                .map(project::apart)
                .orElse(project);
    }

    private void recordFolder(ProjectIdentity project, Partition partition, Folders known) {
        String folder = project.root().toString();
        LastSeenFolder now = new LastSeenFolder(partition, project.isKnownByFolder(), project.birth());
        if (now.equals(known.seen().get(folder))) {
            return;
        }
        try {
            linkToFormerWorkspaces(project, partition, known);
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
