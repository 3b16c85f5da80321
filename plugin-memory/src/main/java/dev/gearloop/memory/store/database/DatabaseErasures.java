package dev.gearloop.memory.store.database;

import dev.gearloop.memory.entry.ErasureMark;
import dev.gearloop.memory.store.ErasureStore;
import dev.gearloop.support.Json;
import dev.gearloop.support.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The marks of erasures, a row each. They never change, so each is read once. */
final class DatabaseErasures implements ErasureStore {
    private final Map<String, ErasureMark> marks = new HashMap<>();
    private final MemoryTables tables;
    private Set<String> erasedIds = Set.of();
    private long erasures;

    DatabaseErasures(MemoryTables tables) {
        this.tables = tables;
    }

    /** Also takes the lock that orders all writes of entries. */
    static int insert(Connection connection, ErasureMark mark) throws SQLException {
        Sql.update(connection, "update gearloop.memory_revision set erasures = erasures + 1");
        return Sql.update(
                connection,
                "insert into gearloop.memory_erasures values (?, ?::json) on conflict do nothing",
                mark.name(),
                Json.MAPPER.writeValueAsString(mark));
    }

    @Override
    public synchronized List<ErasureMark> marks() throws IOException {
        catchUp();
        return List.copyOf(marks.values());
    }

    @Override
    public synchronized Set<String> erasedIds() throws IOException {
        catchUp();
        return erasedIds;
    }

    @Override
    public void add(ErasureMark mark) throws IOException {
        tables.inTransaction(connection -> insert(connection, mark));
    }

    private void catchUp() throws IOException {
        long present = tables.list("select erasures from gearloop.memory_revision", row -> row.getLong(1))
                .get(0);
        if (present != erasures) {
            tables.list(
                            "select name, mark from gearloop.memory_erasures where name not in (select unnest(?))",
                            row -> Map.entry(row.getString("name"), Sql.json(row, "mark", ErasureMark.class)),
                            MemoryTables.array(marks.keySet()))
                    .forEach(mark -> marks.put(mark.getKey(), mark.getValue()));
            erasedIds = marks.values().stream()
                    .flatMap(mark -> mark.entries().stream())
                    .collect(Collectors.toUnmodifiableSet());
            erasures = present;
        }
    }
}
