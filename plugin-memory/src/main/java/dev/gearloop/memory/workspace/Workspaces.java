package dev.gearloop.memory.workspace;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Session;
import dev.gearloop.memory.entry.Partition;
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

    private final PluginContext context;
    private final List<WorkspaceRule> rules;
    private final WorkspaceFiles descriptors;
    private final JsonStateFile<Folders> folders;
    private final FileCache<Folders> cache = new FileCache<>();

    public Workspaces(PluginContext context, List<WorkspaceRule> rules, WorkspaceFiles descriptors) {
        this.context = context;
        this.rules = rules;
        this.descriptors = descriptors;
        folders = new JsonStateFile<>(context, "folders", Folders.class, new Folders(Map.of(), Set.of()));
    }

    public Access of(Session session) throws IOException {
        return of(session.workingDirectory(), session.workspaceKey(), session.isConfined(), session.isSubagent());
    }

    public Access of(Path directory) throws IOException {
        return of(directory, Optional.empty(), false, false);
    }

    public Access of(Path directory, Optional<String> givenKey, boolean confined, boolean subagent) throws IOException {
        Folders known = givenKey.isPresent() ? folders.empty() : cache.get(folders.file(), folders::read);
        ProjectIdentity project =
                givenKey.map(key -> ProjectIdentity.named(key, directory)).orElseGet(() -> project(directory, known));
        Optional<WorkspaceRule.Mode> ruled = rules.stream()
                .filter(rule -> rule.matches(project))
                .map(WorkspaceRule::mode)
                .findFirst();
        // Once local, a workspace stays so in a clone that no rule covers.
        boolean local = ruled.isPresent()
                ? ruled.get() == WorkspaceRule.Mode.LOCAL
                : descriptors.exists(new Partition(project.key(), true));
        Partition partition = new Partition(project.key(), local);
        boolean off = ruled.equals(Optional.of(WorkspaceRule.Mode.OFF));
        if (givenKey.isEmpty() && !off && !subagent) {
            notice(project, partition, known);
        }
        return new Access(
                partition,
                project.name(),
                confined ? Set.of(partition.key()) : descriptors.group(partition.key()),
                off,
                confined,
                subagent);
    }

    public void link(Access access, Partition other) throws IOException {
        descriptors.ensure(access.workspace(), access.name());
        descriptors.link(access.workspace(), other);
        descriptors.link(other, access.workspace());
    }

    /** Ends a workspace's links or, if it has none, gives the directory a workspace of its own. */
    public void separate(Access access, Path directory) throws IOException {
        if (access.keys().size() == 1) {
            folders.update(known -> new Folders(
                    known.seen(),
                    Stream.concat(
                                    known.apart().stream(),
                                    Stream.of(ProjectIdentity.real(directory).toString()))
                            .collect(Collectors.toSet())));
            if (access.workspace().local()) {
                ProjectIdentity project = project(directory, folders.read());
                descriptors.ensure(new Partition(project.key(), true), project.name());
            }
            return;
        }
        String own = access.workspace().key();
        for (String key : access.keys()) {
            for (Partition partition : List.of(new Partition(key, false), new Partition(key, true))) {
                descriptors.unlink(partition, linked -> key.equals(own) || linked.equals(own));
            }
        }
    }

    private static ProjectIdentity project(Path directory, Folders known) {
        ProjectIdentity project = ProjectIdentity.of(directory);
        Path real = ProjectIdentity.real(directory);
        return known.apart().stream()
                .map(Path::of)
                .filter(real::startsWith)
                .max(Comparator.comparingInt(Path::getNameCount))
                .map(project::apart)
                .orElse(project);
    }

    /** Keeps a repository's memory with it when it gains a remote, or has none and moves. */
    private void notice(ProjectIdentity project, Partition partition, Folders known) {
        String folder = project.root().toString();
        LastSeenFolder now = new LastSeenFolder(partition, project.isKnownByFolder(), project.birth());
        if (now.equals(known.seen().get(folder))) {
            return;
        }
        try {
            for (Map.Entry<String, LastSeenFolder> earlier : known.seen().entrySet()) {
                LastSeenFolder was = earlier.getValue();
                boolean gainedRemote =
                        earlier.getKey().equals(folder) && !known.apart().contains(folder);
                boolean moved = !was.birth().isEmpty()
                        && was.birth().equals(project.birth())
                        && Files.notExists(Path.of(earlier.getKey()));
                if (was.knownByFolder()
                        && (gainedRemote || moved)
                        && !was.partition().key().equals(partition.key())
                        && descriptors.exists(was.partition())) {
                    descriptors.ensure(
                            new Partition(
                                    partition.key(),
                                    partition.local() || was.partition().local()),
                            project.name());
                    descriptors.link(
                            new Partition(
                                    partition.key(),
                                    partition.local() || was.partition().local()),
                            was.partition());
                }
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
}
