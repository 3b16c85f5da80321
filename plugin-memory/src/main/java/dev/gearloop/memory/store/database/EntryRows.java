package dev.gearloop.memory.store.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.markdown.Block;
import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.LocationNames;
import dev.gearloop.support.FileStamp;
import dev.gearloop.support.Json;
import dev.gearloop.support.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The entries, a row each.
 *
 * <p>Every write begins by taking the next revision, which locks the one row of {@code memory_revision} until the commit. So
 * revisions become visible in their order, and a reader that has seen one has missed no earlier one. A sequence would not give
 * that.
 */
record EntryRows(MemoryTables tables, Clock clock) {
    private record Row(long position, Entry entry) {}

    List<EntryStore.Appended> append(Partition partition, Layer layer, List<Entry> entries) throws IOException {
        String stem = LocationNames.stem(partition, layer, LocalDate.now(clock), () -> "shared");
        return tables.inTransaction(connection -> {
            long revision = nextRevision(connection);
            Map<String, FileStamp> stamps = Sql.list(
                            connection,
                            "select path, bytes, revision from gearloop.memory_locations where workspace = ? and starts_with(path, ?)",
                            row -> Map.entry(row.getString("path"), stampOf(row)),
                            partition.key(),
                            stem)
                    .stream()
                    .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
            List<EntryStore.Appended> appended = new ArrayList<>();
            Deque<Entry> left = new ArrayDeque<>(entries);
            for (int part = 1; !left.isEmpty(); part++) {
                EntryLocation location = new EntryLocation(LocationNames.path(stem, part), partition, layer);
                FileStamp before = stamps.getOrDefault(location.path(), FileStamp.MISSING);
                if (before.size() < LocationNames.FULL_BYTES) {
                    appended.add(fill(connection, location, before, left, revision));
                }
            }
            return appended;
        });
    }

    List<Entry> read(EntryLocation location) throws IOException {
        return tables.list(
                "select entry from gearloop.memory_entries where path = ? order by position",
                row -> Sql.json(row, "entry", Saved.class).toEntry(),
                location.path());
    }

    void update(EntryLocation location, Function<Entry, Optional<Entry>> change) throws IOException {
        tables.inTransaction(connection -> update(connection, location, change, nextRevision(connection)));
    }

    /** Records a mark, and removes the entries that it names from some locations. */
    void erase(ErasureMark mark, Set<EntryLocation> locations) throws IOException {
        Set<String> ids = Set.copyOf(mark.entries());
        tables.inTransaction(connection -> {
            long revision = nextRevision(connection);
            for (EntryLocation location : locations) {
                update(
                        connection,
                        location,
                        entry -> Optional.of(entry).filter(kept -> !ids.contains(kept.id())),
                        revision);
            }
            return DatabaseErasures.insert(connection, mark);
        });
    }

    /** Records a mark, and removes every row of a workspace. */
    void erase(ErasureMark mark, Partition workspace) throws IOException {
        tables.inTransaction(connection -> {
            DatabaseErasures.insert(connection, mark);
            for (String sql : List.of(
                    "delete from gearloop.memory_entries where path in (select path from gearloop.memory_locations where workspace = ?)",
                    "delete from gearloop.memory_locations where workspace = ?",
                    "delete from gearloop.memory_workspaces where workspace = ?",
                    "delete from gearloop.memory_jobs where workspace = ?")) {
                Sql.update(connection, sql, workspace.key());
            }
            return mark;
        });
    }

    static FileStamp stampOf(ResultSet row) throws SQLException {
        return new FileStamp(row.getLong("bytes"), row.getLong("revision"), 0);
    }

    /** From the clock, so that a stamp is never used again after a rollback or a restore. */
    private static long nextRevision(Connection connection) throws SQLException, IOException {
        return Sql.first(connection, """
                        update gearloop.memory_revision
                        set revision = greatest(revision + 1, (extract(epoch from clock_timestamp()) * 1e6)::bigint)
                        returning revision
                        """, row -> row.getLong(1)).orElseThrow();
    }

    private static EntryStore.Appended fill(
            Connection connection, EntryLocation location, FileStamp before, Deque<Entry> left, long revision)
            throws SQLException {
        long bytes = before.size() == 0 ? emptySize(location) : before.size();
        List<Entry> taken = new ArrayList<>();
        do {
            bytes += sizeOf(left.element());
            taken.add(left.pop());
        } while (!left.isEmpty() && bytes < LocationNames.FULL_BYTES);
        Sql.update(
                connection,
                """
                insert into gearloop.memory_entries (path, entry)
                select ?, entry::json from unnest(?) with ordinality as added (entry, number) order by number
                """,
                location.path(),
                MemoryTables.array(taken.stream().map(Saved::json).toList()));
        return new EntryStore.Appended(location, before, stamp(connection, location, bytes, revision), taken);
    }

    private static FileStamp update(
            Connection connection, EntryLocation location, Function<Entry, Optional<Entry>> change, long revision)
            throws SQLException, IOException {
        List<Row> rows = Sql.list(
                connection,
                "select position, entry from gearloop.memory_entries where path = ? order by position",
                row -> new Row(
                        row.getLong("position"),
                        Sql.json(row, "entry", Saved.class).toEntry()),
                location.path());
        long bytes = emptySize(location);
        for (Row row : rows) {
            Optional<Entry> changed = change.apply(row.entry());
            if (changed.isEmpty()) {
                Sql.update(
                        connection,
                        "delete from gearloop.memory_entries where path = ? and position = ?",
                        location.path(),
                        row.position());
            } else if (!changed.get().equals(row.entry())) {
                Sql.update(
                        connection,
                        "update gearloop.memory_entries set entry = ?::json where path = ? and position = ?",
                        Saved.json(changed.get()),
                        location.path(),
                        row.position());
            }
            bytes += changed.map(EntryRows::sizeOf).orElse(0);
        }
        // A workspace that was erased meanwhile gets no location back.
        return rows.isEmpty() ? FileStamp.MISSING : stamp(connection, location, bytes, revision);
    }

    private static FileStamp stamp(Connection connection, EntryLocation location, long bytes, long revision)
            throws SQLException {
        Sql.update(connection, """
                insert into gearloop.memory_locations values (?, ?, ?, ?)
                on conflict (path) do update set bytes = excluded.bytes, revision = excluded.revision
                """, location.path(), location.partition().key(), bytes, revision);
        return new FileStamp(bytes, revision, 0);
    }

    private static int emptySize(EntryLocation location) {
        return MemoryFile.titled(location.layer().title()).render().length;
    }

    private static int sizeOf(Entry entry) {
        return Block.of(entry).raw().getBytes(UTF_8).length;
    }

    /** An entry as its row holds it. */
    record Saved(String id, Instant at, String text, Map<String, String> attributes) {
        static String json(Entry entry) {
            return Json.MAPPER.writeValueAsString(
                    new Saved(entry.id(), entry.at(), entry.text(), new TreeMap<>(entry.attributes())));
        }

        Entry toEntry() {
            return new Entry(id, at, text, attributes);
        }
    }
}
