package dev.gearloop.memory.importer.format;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.memory.importer.source.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Optional;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;

/** opencode's SQLite database. It is opened read-only, so opencode may be running. */
final class OpencodeFormat implements SourceFormat {
    // A child session is a subagent's. A synthetic part was injected, and a summary replaces compacted history.
    private static final String MESSAGES = """
            SELECT session.id, session.directory, message.id, message.time_created, message.data ->> 'role',
                   (SELECT group_concat(part.data ->> 'text', char(10, 10) ORDER BY part.id) FROM part
                    WHERE part.message_id = message.id AND part.data ->> 'type' = 'text'
                      AND part.data ->> 'synthetic' IS NOT 1 AND part.data ->> 'ignored' IS NOT 1)
            FROM session JOIN message ON message.session_id = session.id
            WHERE session.parent_id IS NULL AND message.data ->> 'summary' IS NOT 1
            ORDER BY session.id, message.time_created, message.id""";

    @Override
    public boolean recognises(Source source) throws IOException {
        return source.startsWith("SQLite format 3");
    }

    @Override
    public void read(Source source, ItemSink sink) {
        SQLiteConfig settings = new SQLiteConfig();
        settings.setReadOnly(/* readOnly= */ true);
        try (Connection database = connect(source.path(), settings);
                Statement query = database.createStatement();
                ResultSet rows = query.executeQuery(MESSAGES)) {
            while (rows.next()) {
                String role = requireNonNullElse(rows.getString(5), "");
                String text = requireNonNullElse(rows.getString(6), "");
                new Conversation(Format.OPENCODE, rows.getString(1), Optional.of(Path.of(rows.getString(2))))
                        .message(
                                rows.getString(3),
                                role,
                                Instant.ofEpochMilli(rows.getLong(4)),
                                role.equals("user") ? unquoted(text) : text)
                        .ifPresent(sink::accept);
            }
        } catch (SQLException e) {
            throw new IllegalArgumentException(
                    "it is a database, but cannot be read as opencode's: " + e.getMessage(), e);
        }
    }

    private static Connection connect(Path file, SQLiteConfig settings) throws SQLException {
        try {
            return JDBC.createConnection(JDBC.PREFIX + file.toUri(), settings.toProperties());
        } finally {
            // On the JVM's list, the driver would keep this plugin's class loader alive.
            for (Driver driver :
                    DriverManager.drivers().filter(JDBC.class::isInstance).toList()) {
                DriverManager.deregisterDriver(driver);
            }
        }
    }

    // "opencode run" puts quotes around a prompt.
    private static String unquoted(String prompt) {
        boolean quoted = prompt.length() > 1
                && prompt.startsWith("\"")
                && prompt.replace("\\\"", "  ").indexOf('"', 1) == prompt.length() - 1;
        return quoted ? prompt.substring(1, prompt.length() - 1).replace("\\\"", "\"") : prompt;
    }
}
