package dev.gearloop.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.support.Texts;
import java.io.IOException;
import java.sql.SQLException;

/** A failure of the database, in words that do not give its address away. */
final class DatabaseFailure extends IOException {
    private static final long serialVersionUID = 1L;

    private final String state;

    private DatabaseFailure(String message, String state) {
        super(message);
        this.state = state;
    }

    /** The driver's exception is not kept as the cause, because logs print causes. */
    static DatabaseFailure of(SQLException failure) {
        SQLException cause = failure.getCause() instanceof SQLException deeper ? deeper : failure;
        String state = requireNonNullElse(cause.getSQLState(), "08000");
        return new DatabaseFailure(explain(state, cause), state);
    }

    boolean isOutage() {
        return state.matches("08...|57P0.|53300|28...|3D000");
    }

    /** Returns whether the address or the login is wrong, which waiting does not mend. */
    boolean isRefusal() {
        return state.matches("28...|08004|3D000");
    }

    /** Returns the same for a library that expects JDBC's exceptions. */
    SQLException toSql() {
        return new SQLException(getMessage(), state);
    }

    DatabaseFailure again() {
        return new DatabaseFailure(String.valueOf(getMessage()), state);
    }

    private static String explain(String state, SQLException cause) {
        if (state.startsWith("28") || state.equals("08004")) {
            return "The database refuses the login; check the user, the password and sslmode in its address";
        }
        if (state.matches("08...|57P0.")) {
            return "The database cannot be reached";
        }
        return switch (state) {
            case "3D000" -> "The database does not exist; create it, or correct its address";
            case "53300" -> "The database has no connection to spare";
            case "42501" ->
                "The database's user lacks a privilege. It must be able to create and use the schema gearloop";
            default -> "The database reports: " + Texts.oneLine(String.valueOf(cause.getMessage()), 300);
        };
    }
}
