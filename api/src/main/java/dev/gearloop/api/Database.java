package dev.gearloop.api;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * The PostgreSQL database that the replicas of a service share. Thread-safe.
 *
 * <p>Work is lent a pooled connection, which it must neither keep, close nor commit. A failure is an {@link IOException}
 * whose message names the cause, but never the database's address. After an outage, calls work again by themselves. Store
 * only what may be {@link Retention#SYNCED}, and pass users' text only as bound parameters.
 *
 * @see PluginContext#database
 * @since 0.2.0
 */
public interface Database {
    /** Work on a connection. */
    interface Work<T> {
        T run(Connection connection) throws SQLException, IOException;
    }

    /**
     * Returns this database with the plugin's own tables, which belong in the schema {@code gearloop}. Each SQL script is
     * one version of them, so only ever add to the end of the list. Before the first work, the scripts that the database
     * lacks are run, once for all replicas. If it has more than these, all work is refused.
     */
    Database withMigrations(List<String> scripts);

    /** Runs work in which each statement commits by itself. A statement may take 10 seconds. */
    <T> T run(Work<T> work) throws IOException;

    /** Runs work in one transaction, and returns once that is committed. A statement may take 2 minutes. */
    <T> T inTransaction(Work<T> work) throws IOException;
}
