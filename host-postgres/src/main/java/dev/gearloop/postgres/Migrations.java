package dev.gearloop.postgres;

import dev.gearloop.api.PathLock;
import dev.gearloop.support.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.migration.JavaMigration;
import org.flywaydb.core.api.resource.LoadableResource;
import org.jspecify.annotations.Nullable;

/** One owner's tables, which Flyway brings up to date. */
record Migrations(Connections connections, String owner, List<String> scripts) {
    private static final String SCHEMA = "gearloop";
    // PostgreSQL cuts a longer name short.
    private static final int MAX_OWNER_LENGTH = 45;

    // Flyway takes most of a second to start, so it runs only if there is work.
    void apply() throws IOException {
        if (isBehind()) {
            // Flyway's own lock does not cover the making of its schema and its table.
            try (PathLock ignored = new AdvisoryLocks(connections).acquire("migrations")) {
                if (isBehind()) {
                    migrate();
                }
            }
        }
    }

    private boolean isBehind() throws IOException {
        String table = SCHEMA + ".\"" + table() + "\"";
        int version = connections.run(
                connection -> Sql.first(connection, "select 1 where to_regclass(?) is not null", row -> true, table)
                                .isEmpty()
                        ? 0
                        : Sql.first(
                                        connection,
                                        "select max(version::int) from " + table + " where success",
                                        row -> row.getInt(1))
                                .orElseThrow());
        if (version > scripts.size()) {
            throw new IOException("The database has version " + version + " of the tables of " + owner
                    + ", and this release knows only version " + scripts.size()
                    + ". A newer release has migrated it; upgrade this replica");
        }
        return version < scripts.size();
    }

    private void migrate() throws IOException {
        try {
            Flyway.configure(Migrations.class.getClassLoader())
                    .dataSource(connections.pool())
                    .schemas(SCHEMA)
                    .table(table())
                    .baselineOnMigrate(true)
                    .baselineVersion("0")
                    // Otherwise it would find the embedder's own migrations on the class path.
                    .resourceProvider(new NoResources())
                    .javaMigrationClassProvider(List::of)
                    .skipDefaultCallbacks(true)
                    .javaMigrations(IntStream.range(0, scripts.size())
                            .mapToObj(index -> new Script(index + 1, scripts.get(index)))
                            .toArray(JavaMigration[]::new))
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            // Its message has the address.
            throw Stream.iterate((Throwable) e, Objects::nonNull, Throwable::getCause)
                    .filter(SQLException.class::isInstance)
                    .findFirst()
                    .map(cause -> connections.noticed((SQLException) cause))
                    .orElseGet(() ->
                            new IOException("The tables of " + owner + " cannot be migrated: " + e.getErrorCode()));
        }
    }

    private String table() {
        return owner.substring(0, Math.min(owner.length(), MAX_OWNER_LENGTH)).replace('-', '_') + "_migrations";
    }

    private record Script(int number, String sql) implements JavaMigration {
        @Override
        public MigrationVersion getVersion() {
            return MigrationVersion.fromVersion(String.valueOf(number));
        }

        @Override
        public String getDescription() {
            return "Version " + number;
        }

        @Override
        public @Nullable Integer getChecksum() {
            return null;
        }

        @Override
        public boolean canExecuteInTransaction() {
            return true;
        }

        @Override
        public void migrate(org.flywaydb.core.api.migration.Context context) throws SQLException {
            try (Statement statement = context.getConnection().createStatement()) {
                statement.execute(sql);
            }
        }
    }

    private static final class NoResources implements ResourceProvider {
        @Override
        public @Nullable LoadableResource getResource(String name) {
            return null;
        }

        @Override
        public Collection<LoadableResource> getResources(String prefix, String[] suffixes) {
            return List.of();
        }
    }
}
