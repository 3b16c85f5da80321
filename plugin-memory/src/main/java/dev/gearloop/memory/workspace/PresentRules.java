package dev.gearloop.memory.workspace;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Partition;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Asks today's rules about entries that were stored as synced. It remembers the answers, so make one for each pass. */
public final class PresentRules {
    private final Map<Provenance, Access> places = new HashMap<>();
    private final Map<String, List<Provenance>> sessions = new HashMap<>();
    private final Map<Partition, List<Access>> folders = new HashMap<>();

    private final PluginContext context;
    private final Workspaces workspaces;

    public PresentRules(PluginContext context, Workspaces workspaces) {
        this.context = context;
        this.workspaces = workspaces;
    }

    /**
     * Returns the place that an entry came from, if nothing from there may be synced now. If it may have come from
     * several, all must be covered by a rule. Otherwise one private folder would keep a whole project from syncing.
     */
    public Optional<Access> restrictionOn(Partition partition, Entry entry) throws IOException {
        List<Access> origins = new ArrayList<>();
        for (Provenance place : placesOf(entry)) {
            Access access = ask(place);
            if (place.retention() == Retention.SYNCED
                    && (partition.isGlobal() || access.workspace().key().equals(partition.key()))) {
                origins.add(access);
            }
        }
        if (origins.isEmpty()) {
            origins = foldersOf(partition);
        }
        return origins.stream().allMatch(PresentRules::isRestricted)
                ? origins.stream().findFirst()
                : Optional.empty();
    }

    /** Returns a folder of a workspace from which nothing may be synced now, if it has one. */
    public Optional<Access> restrictionOn(Partition partition) throws IOException {
        return foldersOf(partition).stream().filter(PresentRules::isRestricted).findFirst();
    }

    /** Returns the files of other plugins that may no longer be synced, by their paths in the store, each with its workspace. */
    public Map<String, Access> restrictedFiles() throws IOException {
        Map<String, Access> restricted = new TreeMap<>();
        for (Map.Entry<Path, Provenance> file : context.provenanceOfFiles().entrySet()) {
            Access access = ask(file.getValue());
            if (isRestricted(access)) {
                restricted.put(
                        context.memoryRoot()
                                .relativize(file.getKey())
                                .toString()
                                .replace(File.separatorChar, '/'),
                        access);
            }
        }
        return restricted;
    }

    private static boolean isRestricted(Access access) {
        return access.off() || access.workspace().local();
    }

    private List<Provenance> placesOf(Entry entry) throws IOException {
        String session = entry.get(Entry.SESSION).orElse("");
        if (!session.isEmpty() && !sessions.containsKey(session)) {
            sessions.put(session, context.provenanceOf(session));
        }
        return sessions.getOrDefault(session, List.of());
    }

    private List<Access> foldersOf(Partition partition) throws IOException {
        List<Access> known = folders.get(partition);
        if (known == null) {
            known = new ArrayList<>();
            for (Path folder : workspaces.foldersOf(partition)) {
                known.add(ask(Provenance.of(folder)));
            }
            // A folder that now holds another project says nothing about this one.
            known.removeIf(access -> !access.workspace().key().equals(partition.key()));
            folders.put(partition, known);
        }
        return known;
    }

    private Access ask(Provenance place) throws IOException {
        Access access = places.get(place);
        if (access == null) {
            access = workspaces.ofEarlier(place);
            if (access.off() && !access.isOffByRule() && areRulesUnknown()) {
                throw new IOException(
                        "Nothing is pushed while the settings cannot be understood; gearloop doctor names the fault");
            }
            places.put(place, access);
        }
        return access;
    }

    // The answer is then the same for every place.
    private boolean areRulesUnknown() {
        return context.applyRules(Provenance.of(context.dataFolder())).retention() == Retention.NONE;
    }
}
