package dev.gearloop.postgres;

import dev.gearloop.api.Database;
import dev.gearloop.api.PathLock;
import dev.gearloop.support.Sql;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Lends the pool's connections. After an outage has been noticed, callers fail at once, and one thread waits for the server.
 * Otherwise each step would wait out several timeouts. Thread-safe.
 */
final class Connections implements AutoCloseable {
    /** The server ends a transaction that is silent for so long, so that a replica that hangs does not hold up the others. */
    static final String SILENCE_LIMIT = "20s";

    private static final long PING_SECONDS = 4;
    private static final Duration STATEMENT_LIMIT = Duration.ofSeconds(10);
    private static final Duration STATEMENT_LIMIT_IN_TRANSACTION = Duration.ofMinutes(2);
    private static final Duration BUSY_POOL_LIMIT = Duration.ofSeconds(30);
    private static final long PROBE_PAUSE_MILLIS = 100;

    /** A connection, with what its pool had set. */
    record Lent(Connection connection, boolean autoCommit, int timeout) implements AutoCloseable {
        synchronized void ping() {
            try (Statement statement = connection.createStatement()) {
                statement.execute("select 1");
            } catch (SQLException lost) {
                // Closing reports it, to the one who held the transaction.
            }
        }

        @Override
        public synchronized void close() throws SQLException {
            try (connection) {
                if (!connection.getAutoCommit()) {
                    connection.rollback();
                }
                connection.setAutoCommit(autoCommit);
                connection.setNetworkTimeout(Runnable::run, timeout);
            }
        }
    }

    private final AtomicReference<@Nullable DatabaseFailure> outage = new AtomicReference<>();
    private final ExecutorService prober = Threads.queue("gearloop-database-probe");
    private final ScheduledThreadPoolExecutor pinger =
            new ScheduledThreadPoolExecutor(1, Threads.named("gearloop-database-ping"));
    private final DataSource pool;
    private final Runnable closePool;

    Connections(DataSource pool, Runnable closePool) {
        this.pool = pool;
        this.closePool = closePool;
        pinger.setRemoveOnCancelPolicy(true);
        pinger.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    }

    DataSource pool() {
        return pool;
    }

    boolean isDown() {
        return outage.get() != null;
    }

    <T> T run(Database.Work<T> work) throws IOException {
        try (Lent lent = lend(STATEMENT_LIMIT)) {
            lent.connection().setAutoCommit(true);
            return work.run(lent.connection());
        } catch (SQLException e) {
            throw noticed(e);
        }
    }

    <T> T inTransaction(Database.Work<T> work) throws IOException {
        try (Lent lent = begin()) {

            Sql.update(lent.connection(), "set local idle_in_transaction_session_timeout = '" + SILENCE_LIMIT + "'");
            T result = work.run(lent.connection());
            lent.connection().commit();
            return result;
        } catch (SQLException e) {
            throw noticed(e);
        }
    }

    /** Begins a transaction, which closing rolls back. */
    Lent begin() throws IOException, SQLException {
        Lent lent = lend(STATEMENT_LIMIT_IN_TRANSACTION);
        try {
            lent.connection().setAutoCommit(false);
            return lent;
        } catch (SQLException e) {
            lent.connection().close();
            throw e;
        }
    }

    /** Keeps an open transaction from falling silent, until the result is closed. That ends the transaction. */
    PathLock keepAlive(Lent lent) {
        ScheduledFuture<?> pings =
                pinger.scheduleWithFixedDelay(lent::ping, PING_SECONDS, PING_SECONDS, TimeUnit.SECONDS);
        return () -> {
            pings.cancel(false);
            try {
                lent.close();
            } catch (SQLException e) {
                throw noticed(e);
            }
        };
    }

    IOException noticed(SQLException cause) {
        if (cause.getCause() instanceof InterruptedException) {
            return new InterruptedIOException("Interrupted while waiting for the database");
        }
        DatabaseFailure failure = DatabaseFailure.of(cause);
        if (failure.isOutage() && !prober.isShutdown() && outage.compareAndSet(null, failure)) {
            prober.execute(this::awaitServer);
        }
        return failure;
    }

    @Override
    public void close() {
        prober.shutdownNow();
        pinger.shutdownNow();
        closePool.run();
    }

    private Lent lend(Duration statementLimit) throws IOException, SQLException {
        Connection connection = take();
        try {
            Lent lent = new Lent(connection, connection.getAutoCommit(), connection.getNetworkTimeout());
            connection.setNetworkTimeout(Runnable::run, (int) statementLimit.toMillis());
            return lent;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private Connection take() throws IOException, SQLException {
        long start = System.nanoTime();
        while (true) {
            DatabaseFailure known = outage.get();
            if (known != null) {
                throw known.again();
            }
            try {
                return pool.getConnection();
            } catch (SQLTransientConnectionException timeout) {
                // Without a cause, no attempt to connect has failed: all connections are in use, or the first is not
                // ready.
                if (timeout.getCause() != null) {
                    throw timeout;
                }
                if (System.nanoTime() - start > BUSY_POOL_LIMIT.toNanos()) {
                    throw new IOException("All connections to the database are in use");
                }
            }
        }
    }

    private void awaitServer() {
        try {
            while (!answers()) {
                Thread.sleep(PROBE_PAUSE_MILLIS);
            }
            outage.set(null);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean answers() {
        try (Connection connection = pool.getConnection()) {
            return connection.isValid((int) STATEMENT_LIMIT.toSeconds());
        } catch (SQLException e) {
            outage.set(DatabaseFailure.of(e));
            return false;
        }
    }
}
