package dev.gearloop.memory.store.database;

import dev.gearloop.api.Database;
import dev.gearloop.memory.store.StoreUnavailableException;
import dev.gearloop.support.Failures;
import dev.gearloop.support.IoSupplier;
import dev.gearloop.support.Sql;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Collection;
import java.util.List;

/** The database with memory's tables in it. Each of its failures is a {@link StoreUnavailableException}. */
public final class MemoryTables {
    private static final List<String> SCRIPTS = List.of("memory-1.sql");

    private final Database database;

    public MemoryTables(Database database) {
        this.database = database.withMigrations(SCRIPTS.stream()
                .map(name -> Texts.resource(MemoryTables.class, name))
                .toList());
    }

    public <T> List<T> list(String sql, Sql.Row<T> reader, Object... values) throws IOException {
        return attempt(() -> database.run(connection -> Sql.list(connection, sql, reader, values)));
    }

    public int update(String sql, Object... values) throws IOException {
        return attempt(() -> database.run(connection -> Sql.update(connection, sql, values)));
    }

    <T> T inTransaction(Database.Work<T> work) throws IOException {
        return attempt(() -> database.inTransaction(work));
    }

    /** Returns texts as one value, for a parameter that is an array. */
    public static Object array(Collection<String> texts) {
        return texts.toArray(String[]::new);
    }

    private static <T> T attempt(IoSupplier<T> work) throws IOException {
        try {
            return work.get();
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            throw new StoreUnavailableException(Failures.explain(e), e);
        }
    }
}
