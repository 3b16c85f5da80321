package dev.gearloop.postgres;

import dev.gearloop.api.Database;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.scheduler.internal.DepartureRecord;
import dev.gearloop.scheduler.internal.SharedTasks;
import dev.gearloop.scheduler.internal.TaskEdit;
import dev.gearloop.scheduler.internal.TaskOwner;
import dev.gearloop.scheduler.internal.TaskRow;
import dev.gearloop.support.Json;
import dev.gearloop.support.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The tasks, a row each.
 *
 * <ul>
 *   <li>Each change locks the one row of {@code task_revision}, so revisions are committed in their order.
 *   <li>A replica keeps the tasks as it last read them, and reads again only those with a later revision.
 *   <li>A task's row and its wake-up change in one transaction.
 * </ul>
 */
final class PostgresTasks implements SharedTasks {
    private record Version(long revision, TaskRow row) {}

    private record Snapshot(long revision, Map<String, Version> versions, Map<String, TaskRow> rows) {
        static final Snapshot EMPTY = new Snapshot(-1, Map.of(), Map.of());
    }

    private record Listed(String id, long revision, Optional<TaskRow> row) {}

    private final Database database;
    private final WakeUps wakeUps;
    private volatile Snapshot cached = Snapshot.EMPTY;

    PostgresTasks(Database database, WakeUps wakeUps) {
        this.database = database;
        this.wakeUps = wakeUps;
    }

    @Override
    public Map<String, TaskRow> read() throws IOException {
        return database.run(connection -> current(connection, "select revision from gearloop.task_revision"));
    }

    @Override
    public Optional<TaskRow> lastKnown(String id) throws IOException {
        TaskRow known = cached.rows().get(id);
        return known != null ? Optional.of(known) : Optional.ofNullable(read().get(id));
    }

    @Override
    public <T> T update(Change<T> change) throws IOException {
        return database.inTransaction(connection -> {
            Map<String, TaskRow> before = current(connection, "select revision from gearloop.task_revision for update");
            TaskEdit edit = new TaskEdit(before);
            T result = change.apply(edit);
            saveDepartures(connection, edit);
            if (!edit.rows().equals(before)) {
                save(connection, before, edit.rows());
            }
            return result;
        });
    }

    @Override
    public List<ScheduleService.Departure> departures() throws IOException {
        return database.run(connection -> Sql.list(
                connection,
                "select departure from gearloop.task_departures order by position",
                row -> Sql.json(row, "departure", DepartureRecord.class).toDeparture()));
    }

    @Override
    public void takeWakeUps(Handler handler) {
        wakeUps.take(handler);
    }

    @Override
    public void leaveWakeUps() {
        wakeUps.leave();
    }

    @Override
    public boolean isBusy() throws IOException {
        return wakeUps.isBusy();
    }

    private Map<String, TaskRow> current(Connection connection, String revisionQuery) throws SQLException, IOException {
        Snapshot known = cached;
        long revision =
                Sql.first(connection, revisionQuery, row -> row.getLong(1)).orElseThrow();
        if (revision != known.revision()) {
            known = caughtUp(connection, known, revision);
            cached = known;
        }
        return known.rows();
    }

    private static Snapshot caughtUp(Connection connection, Snapshot known, long revision)
            throws SQLException, IOException {
        Map<String, Version> versions = new HashMap<>();
        Map<String, TaskRow> rows = new LinkedHashMap<>();
        for (Listed listed : Sql.list(
                connection,
                "select id, revision, case when revision > ? then task end as task from gearloop.tasks order by position",
                row -> new Listed(
                        row.getString("id"),
                        row.getLong("revision"),
                        row.getString("task") == null
                                ? Optional.empty()
                                : Optional.of(Sql.json(row, "task", TaskRow.class))),
                known.revision())) {
            Version version = listed.row()
                    .map(row -> new Version(listed.revision(), row))
                    .orElse(known.versions().get(listed.id()));
            if (version == null || version.revision() != listed.revision()) {
                // The database was restored from a backup.
                return caughtUp(connection, Snapshot.EMPTY, revision);
            }
            versions.put(listed.id(), version);
            rows.put(listed.id(), version.row());
        }
        return new Snapshot(revision, versions, Collections.unmodifiableMap(rows));
    }

    private void save(Connection connection, Map<String, TaskRow> before, Map<String, TaskRow> after)
            throws SQLException, IOException {
        // From the clock, so that no revision is used again after a restore.
        long revision = Sql.first(connection, """
                        update gearloop.task_revision
                        set revision = greatest(revision + 1, (extract(epoch from clock_timestamp()) * 1e6)::bigint)
                        returning revision
                        """, row -> row.getLong(1)).orElseThrow();
        for (String id : before.keySet()) {
            if (!after.containsKey(id)) {
                Sql.update(connection, "delete from gearloop.tasks where id = ?", id);
                wakeUps.replace(connection, id, Optional.empty());
            }
        }
        for (Map.Entry<String, TaskRow> task : after.entrySet()) {
            TaskRow row = task.getValue();
            if (!row.equals(before.get(task.getKey()))) {
                Sql.update(connection, """
                        insert into gearloop.tasks (id, revision, task) values (?, ?, ?::json)
                        on conflict (id) do update set revision = excluded.revision, task = excluded.task
                        """, task.getKey(), revision, Json.MAPPER.writeValueAsString(row));
                // A claimed task keeps its wake-up, by which another replica takes over.
                if (!row.isClaimed()) {
                    wakeUps.replace(connection, task.getKey(), row.wakeAt());
                }
            }
        }
    }

    private static void saveDepartures(Connection connection, TaskEdit edit) throws SQLException {
        for (TaskEdit.Departed left : edit.departed()) {
            TaskOwner owner = left.row().owner();
            // Departures serve the backup, which leaves customers' tasks out. Theirs would only pile up.
            if (owner == null || owner.confinedTo() == null) {
                Sql.update(
                        connection,
                        "insert into gearloop.task_departures (session_hash, departure) values (?, ?::json)",
                        Hashes.of(left.row().sessionId()),
                        Json.MAPPER.writeValueAsString(DepartureRecord.of(left)));
            }
        }
        if (!edit.erasedSessions().isEmpty()) {
            Object hashes = edit.erasedSessions().stream().map(Hashes::of).toArray(String[]::new);
            Sql.update(connection, "delete from gearloop.task_departures where session_hash = any (?)", hashes);
        }
    }
}
