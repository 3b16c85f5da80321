package dev.gearloop.host.spi;

import dev.gearloop.api.Cadence;
import dev.gearloop.api.Database;
import dev.gearloop.api.PathLock;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import javax.sql.DataSource;

/** What replicas share through a database. Thread-safe. */
public interface SharedState extends AutoCloseable {
    /** Found by {@code ServiceLoader}, and only once a database is named. */
    interface Provider {
        /**
         * Connects. A database that cannot be reached is reported, and tried again at each use.
         *
         * @throws IOException if the address is unusable, or the tables are a newer release's
         */
        SharedState open(String address, HostSetup setup) throws IOException;

        /** As above, with a pool that stays its owner's to close. */
        SharedState open(DataSource dataSource, HostSetup setup) throws IOException;
    }

    Database databaseOf(String pluginId);

    /** Waits for a lock. It is not reentrant. */
    PathLock lock(String name) throws IOException;

    Cadence cadence(String pluginId, String name, Duration interval);

    SharedSessions sessions();

    /** Returns what it offers to other modules, such as the scheduler, by type. */
    Map<Class<?>, Object> services();

    /** Throws unless the database answers. */
    void check() throws IOException;

    @Override
    void close();
}
