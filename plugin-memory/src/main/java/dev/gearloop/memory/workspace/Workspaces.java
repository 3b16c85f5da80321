package dev.gearloop.memory.workspace;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Session;
import dev.gearloop.memory.store.FileCache;
import dev.gearloop.memory.store.Place;
import dev.gearloop.support.Failures;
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
    record Sighting(Place place, boolean knownByFolder, String birth) {}

    record Folders(Map<String, Sighting> seen, Set<String> apart) {}

    private final PluginContext context;
    private final List<Rule> rules;
    private final Descriptors descriptors;
    private final JsonStateFile<Folders> folders;
    private final FileCache<Folders> cache = new FileCache<>();

    public Workspaces(PluginContext context, List<Rule> rules, Descriptors descriptors) {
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
        Site site = givenKey.map(key -> Site.named(key, directory)).orElseGet(() -> site(directory, known));
        Optional<Rule.Mode> ruled = rules.stream()
                .filter(rule -> rule.matches(site))
                .map(Rule::mode)
                .findFirst();
        // Once local, a workspace stays so in a clone that no rule covers.
        boolean local =
                ruled.isPresent() ? ruled.get() == Rule.Mode.LOCAL : descriptors.exists(new Place(site.key(), true));
        Place place = new Place(site.key(), local);
        boolean off = ruled.equals(Optional.of(Rule.Mode.OFF));
        if (givenKey.isEmpty() && !off && !subagent) {
            notice(site, place, known);
        }
        return new Access(
                place,
                site.name(),
                confined ? Set.of(place.key()) : descriptors.group(place.key()),
                off,
                confined,
                subagent);
    }

    public void link(Access access, Place other) throws IOException {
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
                                    Stream.of(Site.real(directory).toString()))
                            .collect(Collectors.toSet())));
            if (access.workspace().local()) {
                Site site = site(directory, folders.read());
                descriptors.ensure(new Place(site.key(), true), site.name());
            }
            return;
        }
        String own = access.workspace().key();
        for (String key : access.keys()) {
            for (Place place : List.of(new Place(key, false), new Place(key, true))) {
                descriptors.unlink(place, linked -> key.equals(own) || linked.equals(own));
            }
        }
    }

    private static Site site(Path directory, Folders known) {
        Site site = Site.of(directory);
        Path real = Site.real(directory);
        return known.apart().stream()
                .map(Path::of)
                .filter(real::startsWith)
                .max(Comparator.comparingInt(Path::getNameCount))
                .map(site::apart)
                .orElse(site);
    }

    /** Keeps a repository's memory with it when it gains a remote, or has none and moves. */
    private void notice(Site site, Place place, Folders known) {
        String folder = site.root().toString();
        Sighting now = new Sighting(place, site.isKnownByFolder(), site.birth());
        if (now.equals(known.seen().get(folder))) {
            return;
        }
        try {
            for (Map.Entry<String, Sighting> earlier : known.seen().entrySet()) {
                Sighting was = earlier.getValue();
                boolean gainedRemote =
                        earlier.getKey().equals(folder) && !known.apart().contains(folder);
                boolean moved = !was.birth().isEmpty()
                        && was.birth().equals(site.birth())
                        && Files.notExists(Path.of(earlier.getKey()));
                if (was.knownByFolder()
                        && (gainedRemote || moved)
                        && !was.place().key().equals(place.key())
                        && descriptors.exists(was.place())) {
                    descriptors.ensure(
                            new Place(place.key(), place.local() || was.place().local()), site.name());
                    descriptors.link(
                            new Place(place.key(), place.local() || was.place().local()), was.place());
                }
            }
            folders.update(current -> {
                Map<String, Sighting> seen = new TreeMap<>(current.seen());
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
