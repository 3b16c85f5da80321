package dev.gearloop.workspace;

import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.sqlite.JDBC;
import org.sqlite.SQLiteErrorCode;

/** The folder's database, open for one call. */
final class KeyValues implements AutoCloseable {
    private static final long WAIT_LIMIT_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Connection connection;

    record Pair(String key, String value) {}

    KeyValues(SharedFolder folder) throws IOException, SQLException, InterruptedException {
        connection = JDBC.createConnection(JDBC.PREFIX + folder.privateFile(SharedFolder.DATABASE), new Properties());
        try (Statement setup = connection.createStatement()) {
            setup.execute("PRAGMA busy_timeout=5000");
            useWriteAheadLog(setup);
            setup.execute("PRAGMA synchronous=NORMAL");
            setup.execute(
                    "CREATE TABLE IF NOT EXISTS kv (key TEXT PRIMARY KEY, value TEXT NOT NULL, updated_at_unix_ns INTEGER NOT NULL)");
        } catch (SQLException | InterruptedException e) {
            connection.close();
            throw e;
        }
    }

    /** Takes the driver off the JVM's list, where it would keep this plugin's class loader alive. */
    static void deregisterDriver() throws SQLException {
        for (Driver driver :
                DriverManager.drivers().filter(JDBC.class::isInstance).toList()) {
            DriverManager.deregisterDriver(driver);
        }
    }

    void put(String key, String value, Instant at) throws SQLException {
        try (PreparedStatement upsert = connection.prepareStatement(
                "INSERT OR REPLACE INTO kv (key, value, updated_at_unix_ns) VALUES (?, ?, ?)")) {
            upsert.setString(1, key);
            upsert.setString(2, value);
            upsert.setLong(3, ChronoUnit.NANOS.between(Instant.EPOCH, at));
            upsert.executeUpdate();
        }
    }

    Optional<String> get(String key) throws SQLException {
        try (PreparedStatement select = connection.prepareStatement("SELECT value FROM kv WHERE key = ?")) {
            select.setString(1, key);
            ResultSet rows = select.executeQuery();
            return rows.next() ? Optional.of(rows.getString(1)) : Optional.empty();
        }
    }

    List<Pair> all() throws SQLException {
        List<Pair> pairs = new ArrayList<>();
        try (PreparedStatement select = connection.prepareStatement("SELECT key, value FROM kv ORDER BY key")) {
            ResultSet rows = select.executeQuery();
            while (rows.next()) {
                pairs.add(new Pair(rows.getString(1), rows.getString(2)));
            }
        }
        return pairs;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    // SQLite does not apply the busy timeout to a change of journal mode.
    private static void useWriteAheadLog(Statement setup) throws SQLException, InterruptedException {
        for (long start = System.nanoTime(); ; Thread.sleep(10)) {
            try {
                setup.execute("PRAGMA journal_mode=WAL");
                return;
            } catch (SQLException e) {
                if (e.getErrorCode() != SQLiteErrorCode.SQLITE_BUSY.code
                        || System.nanoTime() - start > WAIT_LIMIT_NANOS) {
                    throw e;
                }
            }
        }
    }
}
