package dev.gearloop.postgres;

import dev.gearloop.api.PathLock;
import dev.gearloop.support.Sql;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.SQLException;
import java.util.Optional;

/** Locks that end with their connection. Each is held by an open transaction, so a pooler in between does no harm. */
record AdvisoryLocks(Connections connections) {
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    PathLock acquire(String name) throws IOException {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                Optional<Connections.Lent> holder = attempt(name);
                if (holder.isPresent()) {
                    return connections.keepAlive(holder.get());
                }
            }
        } catch (SQLException e) {
            throw connections.noticed(e);
        }
        throw new InterruptedIOException("Interrupted while waiting for the lock on " + name);
    }

    /** Waits only briefly, because the driver does not notice an interrupt. */
    private Optional<Connections.Lent> attempt(String name) throws IOException, SQLException {
        Connections.Lent lent = connections.begin();
        try {
            Sql.first(lent.connection(), """
                    select set_config('lock_timeout', '2s', true), set_config('idle_in_transaction_session_timeout', ?, true),
                      pg_advisory_xact_lock(hashtextextended(?, 0))
                    """, row -> true, Connections.SILENCE_LIMIT, "gearloop " + name);
            return Optional.of(lent);
        } catch (SQLException e) {
            try (lent) {
                if (!LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
                    throw e;
                }
                return Optional.empty();
            }
        }
    }
}
