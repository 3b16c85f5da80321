package dev.gearloop.postgres;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import com.github.kagkarlsson.scheduler.task.CompletionHandler;
import com.github.kagkarlsson.scheduler.task.helper.CustomTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import dev.gearloop.scheduler.internal.SharedTasks;
import dev.gearloop.support.Sql;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * The queue of due tasks, on db-scheduler. It picks each wake-up for one replica, and repeats it on another if that one's
 * heartbeat stops. A wake-up's id is its task's id, a slash, and a random part. Thread-safe.
 */
final class WakeUps implements AutoCloseable {
    private static final String NAME = "gearloop-task";
    private static final int THREADS = 8;
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration HEARTBEAT = Duration.ofSeconds(3);
    private static final int HEARTBEATS_UNTIL_DEAD = 5;
    private static final Duration STOP_LIMIT = Duration.ofSeconds(5);

    private final String replica = UUID.randomUUID().toString();
    private final Connections connections;
    private final PostgresDatabase database;
    private final Clock clock;
    private @Nullable Scheduler scheduler;
    private boolean closed;

    WakeUps(Connections connections, PostgresDatabase database, Clock clock) {
        this.connections = connections;
        this.database = database;
        this.clock = clock;
    }

    /** In SQL, because db-scheduler's client cannot join the caller's transaction. */
    void replace(Connection connection, String taskId, Optional<Instant> time) throws SQLException {
        Sql.update(
                connection,
                "delete from gearloop.task_wake_ups where task_name = ? and task_instance between ? and ? and not picked",
                NAME,
                taskId + "/",
                taskId + "/~");
        if (time.isPresent()) {
            Sql.update(
                    connection,
                    "insert into gearloop.task_wake_ups (task_name, task_instance, execution_time, picked, version) values (?, ?, ?, false, 1)",
                    NAME,
                    taskId + "/" + UUID.randomUUID(),
                    time.get());
        }
    }

    /** Call it regularly: during an outage it rests, which spares the log an error for each poll. */
    synchronized void take(SharedTasks.Handler handler) {
        if (closed || connections.isDown()) {
            leave();
        } else if (scheduler == null) {
            scheduler = build(handler);
            scheduler.start();
        } else {
            scheduler.resume();
            poll();
        }
    }

    synchronized void leave() {
        if (scheduler != null) {
            scheduler.pause();
        }
    }

    boolean isBusy() throws IOException {
        poll();
        return database.run(connection -> Sql.first(
                        connection,
                        "select 1 from gearloop.task_wake_ups where execution_time <= ? and (not picked or picked_by = ?) limit 1",
                        row -> true,
                        clock.instant(),
                        replica))
                .isPresent();
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (scheduler != null) {
            scheduler.stop();
            scheduler = null;
        }
    }

    // Its own timer follows the host's clock, which a test holds still.
    private synchronized void poll() {
        if (scheduler != null) {
            scheduler.triggerCheckForDueExecutions();
        }
    }

    private Scheduler build(SharedTasks.Handler handler) {
        CustomTask<Void> task = Tasks.custom(NAME, Void.class)
                .onFailure((failed, operations) ->
                        operations.reschedule(failed, clock.instant().plus(POLL)))
                .onDeadExecution((dead, operations) -> operations.reschedule(dead, clock.instant()))
                .execute((wakeUp, context) -> handle(handler, wakeUp.getId()));
        return Scheduler.create(connections.pool(), task)
                .tableName("gearloop.task_wake_ups")
                .jdbcCustomization(new PostgreSqlJdbcCustomization(
                        /* useGenericLockAndFetch= */ false, /* persistTimestampInUTC= */ false))
                .commitWhenAutocommitDisabled(true)
                .schedulerName(new SchedulerName.Fixed(replica))
                .clock(clock::instant)
                .threads(THREADS)
                .executorService(Executors.newFixedThreadPool(THREADS, Threads.named("gearloop-task")))
                .dueExecutor(Executors.newSingleThreadExecutor(Threads.named("gearloop-task-poll")))
                .housekeeperExecutor(Executors.newScheduledThreadPool(2, Threads.named("gearloop-task-heartbeat")))
                .pollingInterval(POLL)
                .heartbeatInterval(HEARTBEAT)
                .missedHeartbeatsLimit(HEARTBEATS_UNTIL_DEAD)
                .shutdownMaxWait(STOP_LIMIT)
                .build();
    }

    private static CompletionHandler<Void> handle(SharedTasks.Handler handler, String id) {
        try {
            Optional<Instant> again = handler.wake(id.substring(0, id.lastIndexOf('/')), id);
            return (done, operations) ->
                    again.ifPresentOrElse(time -> operations.reschedule(done, time), operations::remove);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UncheckedIOException(new InterruptedIOException("Stopped before the run's outcome was saved"));
        }
    }
}
