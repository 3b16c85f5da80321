package dev.gearloop.support;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;

/** Runs one statement. Every value is a bound parameter. */
public final class Sql {
    /** Reads the present row of a result. */
    public interface Row<T> {
        T read(ResultSet row) throws SQLException, IOException;
    }

    private Sql() {}

    /** Returns how many rows it changed. */
    public static int update(Connection connection, String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, values);
            return statement.executeUpdate();
        }
    }

    public static <T> List<T> list(Connection connection, String sql, Row<T> reader, Object... values)
            throws SQLException, IOException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, values);
            try (ResultSet rows = statement.executeQuery()) {
                List<T> all = new ArrayList<>();
                while (rows.next()) {
                    all.add(reader.read(rows));
                }
                return all;
            }
        }
    }

    public static <T> Optional<T> first(Connection connection, String sql, Row<T> reader, Object... values)
            throws SQLException, IOException {
        return list(connection, sql, reader, values).stream().findFirst();
    }

    /** Reads a column of JSON. */
    public static <T> T json(ResultSet row, String column, Class<T> type) throws SQLException, IOException {
        try {
            return Json.MAPPER.readValue(row.getString(column), type);
        } catch (JacksonException e) {
            throw new IOException(
                    "A row of the database is damaged in its column " + column + ": " + Json.explain(e), e);
        }
    }

    private static void bind(PreparedStatement statement, Object... values) throws SQLException {
        for (int index = 0; index < values.length; index++) {
            Object value = values[index];
            statement.setObject(index + 1, value instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : value);
        }
    }
}
