package dev.gearloop.scheduler;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.Erasure;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Schedule;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.ScheduledTask;
import dev.gearloop.api.Session;
import dev.gearloop.api.ToolException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Creates, edits and removes tasks. {@link TaskDispatcher} runs them. */
public final class Scheduler implements ScheduleService {
    private static final int MAX_TITLE = 120;
    private static final int MAX_PROMPT = 32_000;
    private static final int MAX_TASKS = 20_000;

    private final TaskStore store;
    private final DepartureLog departures;
    private final TaskSessions sessions;
    private final Clock clock;
    private final ChangeNotifier notifier;

    public Scheduler(Path home, TaskSessions sessions, Clock clock, ChangeNotifier notifier) {
        store = new TaskStore(home.resolve("storages/schedule.json"));
        departures = new DepartureLog(home.resolve("storages/schedule-departures.jsonl"));
        this.sessions = sessions;
        this.clock = clock;
        this.notifier = notifier;
    }

    @Override
    public ScheduledTask create(Session owner, String title, String prompt, Schedule schedule) throws IOException {
        return add(owner, title, prompt, schedule).task();
    }

    @Override
    public List<ScheduledTask> catalog() throws IOException {
        return store.read().values().stream().map(TaskRow::task).toList();
    }

    @Override
    public Optional<Provenance> provenance(String taskId) throws IOException {
        return Optional.ofNullable(store.read().get(taskId)).map(TaskRow::owner).map(TaskOwner::provenanceOrPlace);
    }

    @Override
    public List<ScheduleService.Departure> departures() throws IOException {
        // Under the lock, so that a departure is never seen while its task is still in the catalog.
        return Files.exists(departures.file()) ? store.locked(departures::read) : List.of();
    }

    /** Removes the tasks of a session that is stopped for good. */
    public void removeTasksOf(String sessionId) throws IOException {
        List<TaskRow> removed = store.update(rows -> {
            List<TaskRow> owned = rows.values().stream()
                    .filter(row -> row.sessionId().equals(sessionId))
                    .toList();
            departures.add(
                    owned.stream().filter(TaskRow::active).toList(),
                    ScheduleService.Reason.SESSION_STOPPED,
                    clock.instant());
            owned.forEach(row -> rows.remove(row.record().id()));
            return owned;
        });
        notifier.post(removed.stream().map(row -> row.record().id()).toList());
    }

    /** Removes the tasks of the sessions that are confined to a workspace, and leaves no record of them. */
    void erase(Erasure erasure) throws IOException {
        store.update(rows -> {
            Predicate<TaskRow> confinedThere = row -> row.owner() != null
                    && erasure.workspaceKey().equals(row.owner().confinedTo());
            Set<String> sessionIds = new HashSet<>(erasure.sessionIds());
            rows.values().stream().filter(confinedThere).forEach(row -> sessionIds.add(row.sessionId()));
            departures.erase(sessionIds);
            return rows.values().removeIf(confinedThere);
        });
    }

    TaskStore store() {
        return store;
    }

    ChangeNotifier notifier() {
        return notifier;
    }

    TaskRow add(Session owner, String title, String prompt, Schedule schedule) throws IOException {
        if (!owner.acceptsDeliveries() || owner.isSubagent()) {
            throw new ToolException(
                    "cannot_deliver",
                    "Nothing can deliver a scheduled prompt into this session, because it is a subagent's or another program runs it. Use gearloop chat or gearloop serve");
        }
        TaskRecord record = checked(
                "schedule-" + UUID.randomUUID(), title, prompt, schedule, NextRun.first(schedule, clock.instant()));
        TaskOwner taskOwner = TaskOwner.of(owner);
        TaskRow row = TaskRow.create(taskOwner, record);
        return change(record.id(), rows -> {
            if (rows.size() >= MAX_TASKS) {
                throw new ToolException("too_many_tasks", "The limit is 20,000 tasks; delete some");
            }
            sessions.save(taskOwner);
            rows.put(record.id(), row);
            return row;
        });
    }

    List<TaskRow> list(Session caller) throws IOException {
        return store.read().values().stream()
                .filter(row -> isVisible(row, caller))
                .toList();
    }

    TaskRow edit(Session caller, String id, @Nullable String title, @Nullable String prompt, ScheduleArguments when)
            throws IOException {
        return change(id, rows -> {
            TaskRow old = find(rows, id, caller);
            TaskRecord was = old.record();
            Optional<Schedule> schedule =
                    when.schedule(was.timeZone() == null ? clock.getZone() : ZoneId.of(was.timeZone()));
            TaskRow row = old.edited(checked(
                    id,
                    requireNonNullElse(title, was.title()),
                    requireNonNullElse(prompt, was.prompt()),
                    schedule.orElseGet(was::schedule),
                    schedule.map(rule -> NextRun.first(rule, clock.instant())).orElseGet(was::due)));
            if (old.active() && !row.record().equals(was)) {
                departures.add(List.of(old), ScheduleService.Reason.EDITED, clock.instant());
            }
            rows.put(id, row);
            return row;
        });
    }

    TaskRow delete(Session caller, String id) throws IOException {
        return change(id, rows -> {
            TaskRow row = find(rows, id, caller);
            departures.add(row.active() ? List.of(row) : List.of(), ScheduleService.Reason.DELETED, clock.instant());
            rows.remove(id);
            return row;
        });
    }

    TaskRow requestRun(Session caller, String id) throws IOException {
        return change(id, rows -> {
            TaskRow row = find(rows, id, caller).requested();
            rows.put(id, row);
            return row;
        });
    }

    private TaskRow change(String id, TaskStore.Change<TaskRow> change) throws IOException {
        TaskRow row = store.update(change);
        notifier.post(List.of(id));
        return row;
    }

    private static TaskRow find(Map<String, TaskRow> rows, String id, Session caller) {
        if (caller.isSubagent()) {
            throw new ToolException("denied", "A subagent cannot change scheduled tasks");
        }
        TaskRow row = rows.get(id);
        if (row == null || !isVisible(row, caller)) {
            throw new ToolException(
                    "schedule_not_found", "No task has the id '" + id + "'; schedule_list shows the ids");
        }
        return row;
    }

    private static boolean isVisible(TaskRow row, Session caller) {
        return !caller.isConfined()
                || (row.owner() != null
                        && caller.workspaceKey()
                                .equals(Optional.ofNullable(row.owner().confinedTo())));
    }

    private static TaskRecord checked(String id, String title, String prompt, Schedule schedule, Instant next) {
        String name = title.strip();
        if (name.isEmpty() || name.codePointCount(0, name.length()) > MAX_TITLE) {
            throw new ToolException("invalid_prompt", "The title must have 1 to 120 characters");
        }
        if (prompt.isBlank() || prompt.length() > MAX_PROMPT) {
            throw new ToolException("invalid_prompt", "The prompt must have 1 to 32,000 characters");
        }
        return TaskRecord.of(id, name, prompt, schedule, next);
    }
}
