package dev.gearloop.scheduler.internal;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.Erasure;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Schedule;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.ScheduledTask;
import dev.gearloop.api.Session;
import dev.gearloop.api.TaskDetails;
import dev.gearloop.api.ToolException;
import dev.gearloop.taskformat.RuleWords;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Creates, edits and removes tasks. {@link TaskDispatcher} runs them. */
public final class Scheduler implements ScheduleService {
    private static final int MAX_TITLE = 120;
    private static final int MAX_PROMPT = 32_000;

    private static final String AT_LOGIN =
            "gearloop connect systemd or launchd prints a service that starts it at login.";

    /** What a task is to be. */
    record Draft(String title, String prompt, Schedule schedule, TaskDetails details) {}

    private final TaskQuota quota = new TaskQuota();
    private final Path home;
    private final TaskRunner runner;
    private final TaskStore local;
    private volatile @Nullable SharedTasks shared;
    private final TaskSessions sessions;
    private final Clock clock;
    private final ChangeNotifier notifier;

    public Scheduler(Path home, TaskSessions sessions, TaskRunner runner, Clock clock, ChangeNotifier notifier) {
        this.home = home;
        this.runner = runner;
        local = new FileTaskStore(home);
        this.sessions = sessions;
        this.clock = clock;
        this.notifier = notifier;
    }

    @Override
    public ScheduledTask create(Session owner, String title, String prompt, Schedule schedule) throws IOException {
        requireDeliveries(owner);
        return add(owner, new Draft(title, prompt, schedule, TaskDetails.NONE), RunHistory.NONE)
                .task();
    }

    @Override
    public ScheduledTask restore(Session owner, String title, String prompt, Schedule schedule, TaskDetails details)
            throws IOException {
        if (!details.isStandalone()) {
            requireDeliveries(owner);
        }
        return add(owner, new Draft(title, prompt, schedule, details), RunHistory.NONE.restored(clock.instant()))
                .task();
    }

    @Override
    public void update(String taskId, String title, String prompt, Schedule schedule, TaskDetails details)
            throws IOException {
        change(
                taskId,
                edit -> edit(
                        edit,
                        find(edit.rows(), taskId),
                        new Draft(title, prompt, schedule, details),
                        /* restarts= */ false));
    }

    @Override
    public TaskDetails details(String taskId) throws IOException {
        return Optional.ofNullable(store().read().get(taskId))
                .map(TaskRow::details)
                .orElse(TaskDetails.NONE);
    }

    /** Returns whether a task waits that only the runner can run. */
    public boolean hasStandaloneWork() throws IOException {
        return runner.canRun()
                && local.read().values().stream()
                        .anyMatch(row -> row.hasStandaloneOwner()
                                && ((row.active() && !row.hasGivenUp()) || row.runNow() != null));
    }

    /** Has a process started for the standalone tasks, if one waits and none is there. */
    public void wakeRunner() throws IOException {
        if (hasStandaloneWork() && !DispatcherRegistry.ofStandaloneTasks(home).anyRuns()) {
            runner.wake();
        }
    }

    /** Returns a line for each failure and restore that the user has not been shown, and takes them as shown. */
    public List<String> takeNews() throws IOException {
        return new TaskNews(store(), clock).take();
    }

    Path home() {
        return home;
    }

    TaskRunner runner() {
        return runner;
    }

    /** Returns why a task would not run when it is due, if it would not. */
    Optional<String> obstacle(TaskRow row) throws IOException {
        boolean delivers = DispatcherRegistry.ofSessionTasks(home).anyRuns();
        if (shared != null && !local.read().containsKey(row.record().id())) {
            return Optional.of("It runs only while a replica delivers tasks, and none does on this machine.")
                    .filter(warning -> !delivers);
        }
        if (!row.hasStandaloneOwner()) {
            return delivers
                    ? Optional.empty()
                    : Optional.of(
                            "Nothing is running that would deliver it: keep gearloop serve or gearloop chat running, with a model set. "
                                    + AT_LOGIN);
        }
        if (DispatcherRegistry.ofStandaloneTasks(home).anyRuns()) {
            return Optional.empty();
        }
        return Optional.of(
                runner.canRun()
                        ? "Nothing is running that would run it: keep gearloop serve running. " + AT_LOGIN
                        : "Nothing can run it: set host.taskRunner to claude-code or codex, or to gearloop with a model.");
    }

    @Override
    public List<ScheduledTask> catalog() throws IOException {
        return store().read().values().stream().map(TaskRow::task).toList();
    }

    @Override
    public Optional<Provenance> provenance(String taskId) throws IOException {
        return store().lastKnown(taskId).map(TaskRow::owner).map(TaskOwner::provenanceOrPlace);
    }

    @Override
    public List<ScheduleService.Departure> departures() throws IOException {
        return store().departures();
    }

    /** Removes the tasks of a session that is stopped for good. */
    public void removeTasksOf(String sessionId) throws IOException {
        List<TaskRow> removed = store().update(edit -> {
            List<TaskRow> owned = edit.rows().values().stream()
                    .filter(row -> row.sessionId().equals(sessionId) && !row.hasStandaloneOwner())
                    .toList();
            for (TaskRow row : owned) {
                edit.depart(row, ScheduleService.Reason.SESSION_STOPPED, clock.instant());
                edit.rows().remove(row.record().id());
            }
            return owned;
        });
        notifier.post(removed.stream().map(row -> row.record().id()).toList());
    }

    /** Removes the tasks of the sessions that are confined to a workspace, and leaves no record of them. */
    void erase(Erasure erasure) throws IOException {
        store().update(edit -> {
            Predicate<TaskRow> confinedThere = row -> row.owner() != null
                    && erasure.workspaceKey().equals(row.owner().confinedTo());
            edit.erasedSessions().addAll(erasure.sessionIds());
            edit.rows().values().stream()
                    .filter(confinedThere)
                    .map(TaskRow::sessionId)
                    .forEach(edit.erasedSessions()::add);
            return edit.rows().values().removeIf(confinedThere);
        });
    }

    /** Keeps new tasks in a database from now on. The host's start calls it. */
    void shareThrough(SharedTasks tasks) {
        shared = tasks;
    }

    Optional<SharedTasks> sharedTasks() {
        return Optional.ofNullable(shared);
    }

    /** Returns the tasks that only this machine runs. */
    TaskStore localTasks() {
        return local;
    }

    TaskStore store() {
        return shared == null ? local : new RoutedTaskStore(local, shared);
    }

    ChangeNotifier notifier() {
        return notifier;
    }

    /** Adds a task for the tools, which have asked a person if the session is another program's. */
    TaskRow add(Session owner, Draft draft) throws IOException {
        if (!runner.isChosen() || owner.isSubagent() || owner.isConfined()) {
            requireDeliveries(owner);
        }
        Instant first = NextRun.first(draft.schedule(), clock.instant());
        if (!draft.details().allowsRunAt(first)) {
            throw new ToolException(
                    "invalid_rule",
                    "until is before the first run, which would be on " + RuleWords.moment(first, clock.getZone()));
        }
        return add(owner, draft, RunHistory.NONE);
    }

    private static void requireDeliveries(Session owner) {
        if (!owner.acceptsDeliveries() || owner.isSubagent()) {
            throw new ToolException(
                    "cannot_deliver",
                    "Nothing can deliver a scheduled prompt into this session, because it is a subagent's or another program runs it. Use gearloop chat or gearloop serve; an embedder opens its sessions with acceptingDeliveries()");
        }
    }

    private TaskRow add(Session owner, Draft draft, RunHistory history) throws IOException {
        TaskRecord record = checked(
                "schedule-" + UUID.randomUUID(),
                draft.title(),
                draft.prompt(),
                draft.schedule(),
                NextRun.first(draft.schedule(), clock.instant()));
        TaskOwner taskOwner = TaskOwner.of(owner);
        TaskRow row = TaskRow.create(taskOwner, record, draft.details()).with(history);
        return change(record.id(), edit -> {
            quota.makeRoom(edit.rows(), row, clock.instant());
            if (!row.hasStandaloneOwner()) {
                sessions.save(taskOwner);
            }
            edit.rows().put(record.id(), row);
            return row;
        });
    }

    List<TaskRow> list(Session caller) throws IOException {
        return store().read().values().stream()
                .filter(row -> isVisible(row, caller))
                .toList();
    }

    TaskRow edit(Session caller, ScheduleInputs.Update update, UnaryOperator<String> masked) throws IOException {
        return change(update.id(), edit -> {
            TaskRow old = find(edit.rows(), update.id(), caller);
            TaskRecord was = old.record();
            Optional<Schedule> given = update.schedule(now(was.schedule()));
            Schedule schedule = given.orElseGet(was::schedule);
            Draft draft = new Draft(
                    masked.apply(requireNonNullElse(update.title(), was.title())),
                    masked.apply(requireNonNullElse(update.prompt(), was.prompt())),
                    schedule,
                    update.applyTo(old.details(), now(schedule)));
            return edit(edit, old, draft, given.isPresent());
        });
    }

    /** Returns the present in a schedule's zone, or else in this machine's. */
    ZonedDateTime now(Schedule schedule) {
        return clock.instant().atZone(NextRun.zoneOf(schedule).orElse(clock.getZone()));
    }

    /** A schedule that stays the same keeps its next run, unless it {@code restarts}. */
    private TaskRow edit(TaskEdit edit, TaskRow old, Draft draft, boolean restarts) {
        TaskRecord was = old.record();
        boolean keepsDue = !restarts
                && (draft.schedule().equals(was.schedule()) || draft.schedule().equals(new Schedule.At(was.due())));
        TaskRecord record = checked(
                was.id(),
                draft.title(),
                draft.prompt(),
                keepsDue ? was.schedule() : draft.schedule(),
                keepsDue ? was.due() : NextRun.first(draft.schedule(), clock.instant()));
        if (!record.equals(was)) {
            edit.depart(old, ScheduleService.Reason.EDITED, clock.instant());
        }
        TaskRow row = old.edited(record, draft.details(), clock.instant());
        edit.rows().put(was.id(), row);
        return row;
    }

    TaskRow delete(Session caller, String id) throws IOException {
        return change(id, edit -> {
            TaskRow row = find(edit.rows(), id, caller);
            edit.depart(row, ScheduleService.Reason.DELETED, clock.instant());
            edit.rows().remove(id);
            return row;
        });
    }

    TaskRow requestRun(Session caller, String id) throws IOException {
        return change(id, edit -> {
            TaskRow row = find(edit.rows(), id, caller).requested();
            edit.rows().put(id, row);
            return row;
        });
    }

    private TaskRow change(String id, TaskStore.Change<TaskRow> change) throws IOException {
        TaskRow row = store().update(change);
        notifier.post(List.of(id));
        return row;
    }

    private static TaskRow find(Map<String, TaskRow> rows, String id, Session caller) {
        if (caller.isSubagent()) {
            throw new ToolException("denied", "A subagent cannot change scheduled tasks");
        }
        return Optional.of(find(rows, id)).filter(row -> isVisible(row, caller)).orElseThrow(() -> notFound(id));
    }

    private static TaskRow find(Map<String, TaskRow> rows, String id) {
        return Optional.ofNullable(rows.get(id)).orElseThrow(() -> notFound(id));
    }

    private static ToolException notFound(String id) {
        return new ToolException("schedule_not_found", "No task has the id '" + id + "'; schedule_list shows the ids");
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
