package dev.gearloop.memory.store.database;

import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.support.FileStamp;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Asks the database only for the locations that have changed since it last did. Not thread-safe. */
final class LocationScanner implements EntryStore.Scanner {
    // A location goes missing only by an erasure, a restore or a failover. Each of those changes the epoch.
    private static final String CHANGES = """
            select concat_ws(' ', state.erasures, state.tableoid, extract(epoch from pg_postmaster_start_time())) as epoch,
              location.path, location.bytes, location.revision
            from gearloop.memory_revision state left join gearloop.memory_locations location on location.revision > ?
            """;

    private record Change(String epoch, Optional<String> path, FileStamp stamp) {}

    private final Map<String, FileStamp> stamps = new HashMap<>();
    private final MemoryTables tables;
    private final EntryStore.Scanner local;
    private Set<String> localPaths = Set.of();
    // Null while any path may have changed.
    private @Nullable Set<String> changed;
    private String epoch = "";
    private long revision;

    LocationScanner(MemoryTables tables, EntryStore.Scanner local) {
        this.tables = tables;
        this.local = local;
    }

    @Override
    public Map<String, FileStamp> scan() throws IOException {
        List<Change> changes = changesAfter(revision);
        if (!changes.get(0).epoch().equals(epoch)) {
            changes = revision == 0 ? changes : changesAfter(0);
            epoch = changes.get(0).epoch();
            revision = 0;
            stamps.clear();
            changed = null;
        }
        for (Change change : changes) {
            change.path().ifPresent(path -> stamps.put(path, change.stamp()));
            revision = Math.max(revision, change.stamp().modifiedNanos());
        }
        noteChanged(changes.stream().flatMap(change -> change.path().stream()).toList());
        Map<String, FileStamp> files = local.scan();
        noteChanged(localPaths);
        localPaths.forEach(stamps::remove);
        localPaths = files.keySet();
        noteChanged(localPaths);
        stamps.putAll(files);
        return Collections.unmodifiableMap(stamps);
    }

    @Override
    public Optional<Set<String>> takeChanged() {
        Optional<Set<String>> taken = Optional.ofNullable(changed);
        changed = new HashSet<>();
        return taken;
    }

    private void noteChanged(Collection<String> paths) {
        if (changed != null) {
            changed.addAll(paths);
        }
    }

    private List<Change> changesAfter(long known) throws IOException {
        return tables.list(
                CHANGES,
                row -> new Change(
                        row.getString("epoch"), Optional.ofNullable(row.getString("path")), EntryRows.stampOf(row)),
                known);
    }
}
