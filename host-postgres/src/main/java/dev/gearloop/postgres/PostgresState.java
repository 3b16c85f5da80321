package dev.gearloop.postgres;

import dev.gearloop.api.Cadence;
import dev.gearloop.api.Database;
import dev.gearloop.api.PathLock;
import dev.gearloop.host.spi.HostSetup;
import dev.gearloop.host.spi.SharedSessions;
import dev.gearloop.host.spi.SharedState;
import dev.gearloop.scheduler.internal.SharedTasks;
import dev.gearloop.support.Sql;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Puts the shared parts together. */
final class PostgresState implements SharedState {
    private static final List<String> SCRIPTS = List.of("host-1.sql");

    private final Connections connections;
    private final PostgresDatabase database;
    private final WakeUps wakeUps;
    private final PostgresTasks tasks;
    private final Clock clock;

    private PostgresState(Connections connections, HostSetup setup) {
        this.connections = connections;
        clock = setup.clock();
        database = new PostgresDatabase(
                connections,
                "host",
                SCRIPTS.stream()
                        .map(name -> Texts.resource(PostgresState.class, name))
                        .toList());
        wakeUps = new WakeUps(connections, database, clock);
        tasks = new PostgresTasks(database, wakeUps);
    }

    static PostgresState open(Connections connections, HostSetup setup) throws IOException {
        PostgresState state = new PostgresState(connections, setup);
        try {
            state.database.migrate();
        } catch (IOException e) {
            if (!(e instanceof DatabaseFailure failure) || !failure.isOutage() || failure.isRefusal()) {
                state.close();
                throw e;
            }
            setup.problems().accept(e.getMessage() + ". Nothing is written or recalled until it answers");
        }
        return state;
    }

    @Override
    public Database databaseOf(String pluginId) {
        return new PostgresDatabase(connections, pluginId, List.of());
    }

    @Override
    public PathLock lock(String name) throws IOException {
        return new AdvisoryLocks(connections).acquire(name);
    }

    @Override
    public Cadence cadence(String pluginId, String name, Duration interval) {
        return new PostgresCadence(database, pluginId + "." + name, interval, clock);
    }

    @Override
    public SharedSessions sessions() {
        return new PostgresSessions(database);
    }

    @Override
    public Map<Class<?>, Object> services() {
        return Map.of(SharedTasks.class, tasks);
    }

    @Override
    public void check() throws IOException {
        database.run(connection -> Sql.first(connection, "select 1", row -> true));
    }

    @Override
    public void close() {
        try (connections) {
            wakeUps.close();
        }
    }
}
