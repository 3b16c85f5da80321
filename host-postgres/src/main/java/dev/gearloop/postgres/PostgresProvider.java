package dev.gearloop.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.gearloop.host.spi.HostSetup;
import dev.gearloop.host.spi.SharedState;
import java.io.IOException;
import javax.sql.DataSource;

/** Opens the shared state. Found by {@code ServiceLoader}. */
public final class PostgresProvider implements SharedState.Provider {
    private static final int MAX_CONNECTIONS = 16;
    // How long the first caller waits when the server has gone.
    private static final long CONNECTION_WAIT_MILLIS = 2_000;

    @Override
    public SharedState open(String address, HostSetup setup) throws IOException {
        HikariConfig config = new HikariConfig();
        config.setDataSource(DatabaseAddress.parse(address));
        config.setPoolName("gearloop");
        config.setMaximumPoolSize(MAX_CONNECTIONS);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(CONNECTION_WAIT_MILLIS);
        config.setValidationTimeout(CONNECTION_WAIT_MILLIS / 2);
        config.setInitializationFailTimeout(-1);
        HikariDataSource pool = new HikariDataSource(config);
        return PostgresState.open(new Connections(pool, pool::close), setup);
    }

    @Override
    public SharedState open(DataSource dataSource, HostSetup setup) throws IOException {
        return PostgresState.open(new Connections(dataSource, () -> {}), setup);
    }
}
