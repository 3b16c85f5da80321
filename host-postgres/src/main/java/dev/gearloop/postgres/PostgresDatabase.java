package dev.gearloop.postgres;

import dev.gearloop.api.Database;
import java.io.IOException;
import java.util.List;

/** The database as the host or one plugin sees it. Its tables are migrated before the first work. */
final class PostgresDatabase implements Database {
    private final Connections connections;
    private final String owner;
    private final List<String> scripts;
    private volatile boolean isMigrated;

    PostgresDatabase(Connections connections, String owner, List<String> scripts) {
        this.connections = connections;
        this.owner = owner;
        this.scripts = List.copyOf(scripts);
        isMigrated = scripts.isEmpty();
    }

    @Override
    public Database withMigrations(List<String> versions) {
        return new PostgresDatabase(connections, owner, versions);
    }

    @Override
    public <T> T run(Work<T> work) throws IOException {
        migrate();
        return connections.run(work);
    }

    @Override
    public <T> T inTransaction(Work<T> work) throws IOException {
        migrate();
        return connections.inTransaction(work);
    }

    void migrate() throws IOException {
        if (!isMigrated) {
            // One thread at a time, or those that wait for the lock would leave Flyway no connection.
            synchronized (connections) {
                if (!isMigrated) {
                    new Migrations(connections, owner, scripts).apply();
                    isMigrated = true;
                }
            }
        }
    }
}
