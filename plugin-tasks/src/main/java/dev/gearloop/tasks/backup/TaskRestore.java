package dev.gearloop.tasks.backup;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.Session;
import dev.gearloop.api.SessionService;
import dev.gearloop.api.ToolException;
import dev.gearloop.tasks.model.PrivateOwner;
import dev.gearloop.tasks.model.Task;
import dev.gearloop.tasks.model.TaskRecord;
import dev.gearloop.tasks.source.TaskSource;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Creates tasks again from their backups.
 *
 * <p>The survey, the creations and the backup that follows all happen under one lock, so two processes never create
 * one task twice. A task that fails does not stop the others, and stays restorable.
 */
public final class TaskRestore {
    /** What a restore did, by title. A scheduler that can only be read gets requests instead. */
    public record Outcome(
            List<String> created,
            List<String> changed,
            List<ObjectNode> requests,
            List<String> refused,
            List<String> failures) {}

    private volatile List<PrivateOwner> waitingForOthers = List.of();
    private final TaskBackup backup;
    private final TaskSource source;
    private final PluginContext context;

    public TaskRestore(TaskBackup backup, TaskSource source, PluginContext context) {
        this.backup = backup;
        this.source = source;
        this.context = context;
    }

    public boolean canCreate() {
        return source.scheduler().isPresent();
    }

    /** Returns whether the last restore left out private tasks that this session may have. */
    public boolean hasTasksWaitingFor(Session session) {
        return waitingForOthers.stream().anyMatch(owner -> owner.includes(session));
    }

    public Outcome restore(Session owner, Predicate<Task> wanted) throws IOException {
        return restore(Optional.of(owner), wanted);
    }

    /** Restores the lost tasks that run by themselves, and so need no session. */
    public Outcome restoreStandalone() throws IOException {
        return restore(
                Optional.empty(), RestorePlan.lostHere().and(task -> task.wasStandalone() && !task.needsAPerson()));
    }

    private Outcome restore(Optional<Session> owner, Predicate<Task> wanted) throws IOException {
        try (PathLock ignored = backup.lock()) {
            Survey survey = backup.survey();
            Map<String, String> keys = new HashMap<>();
            Outcome outcome = carryOut(
                    RestorePlan.of(owner.map(survey::visibleTo).orElse(survey), wanted), owner, survey.error(), keys);
            Map<String, Integer> counts = Map.of(
                    "added",
                    outcome.created().size(),
                    "requested",
                    outcome.requests().size(),
                    "refused",
                    outcome.refused().size(),
                    "failed",
                    outcome.failures().size());
            PassLog.write(context.logger(), "tasks-restore", counts, outcome.failures());
            owner.ifPresent(session -> waitingForOthers = survey.tasks().stream()
                    .filter(task -> wanted.test(task) && !task.isVisibleTo(session))
                    .flatMap(task -> task.privateTo().stream())
                    .distinct()
                    .toList());
            backup.backUp(keys.isEmpty() ? survey : backup.survey(keys));
            return outcome;
        }
    }

    /** Adds to {@code keys} the key of each task that it makes or changes, by the task's id. */
    private Outcome carryOut(
            RestorePlan plan, Optional<Session> owner, Optional<String> surveyError, Map<String, String> keys)
            throws InterruptedIOException {
        List<String> failures = new ArrayList<>(surveyError.stream().toList());
        Optional<ScheduleService> scheduler = source.scheduler();
        if (scheduler.isEmpty()) {
            return new Outcome(
                    List.of(),
                    List.of(),
                    plan.toCreate().stream()
                            .map(task -> task.record().request())
                            .toList(),
                    plan.refused(),
                    failures);
        }
        List<String> created = new ArrayList<>();
        List<String> changed = new ArrayList<>();
        for (Task task : Stream.concat(plan.toCreate().stream(), plan.toChange().stream())
                .toList()) {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("The restore was stopped; the next one goes on");
            }
            try {
                boolean isLive = task.live().isPresent();
                keys.put(
                        isLive ? change(scheduler.get(), task, owner) : create(scheduler.get(), task, owner),
                        task.files().get(0).key());
                (isLive ? changed : created).add(task.record().title());
            } catch (IOException | RuntimeException e) {
                failures.add(task.record().title() + ": " + e.getMessage());
            }
        }
        return new Outcome(created, changed, List.of(), plan.refused(), failures);
    }

    private String create(ScheduleService scheduler, Task task, Optional<Session> restoring) throws IOException {
        TaskRecord record = task.record();
        Session owner = RestoredOwner.of(
                task,
                restoring,
                id -> context.service(SessionService.class)
                        .filter(sessions -> sessions.presence(id) == SessionService.Presence.PRESENT)
                        .isPresent());
        return scheduler
                .restore(
                        owner,
                        record.title(),
                        record.prompt(),
                        record.schedule().orElseThrow(),
                        record.limits().withStandalone(task.wasStandalone()))
                .id();
    }

    private static String change(ScheduleService scheduler, Task task, Optional<Session> restoring) throws IOException {
        requireOwnSession(restoring);
        TaskRecord edited = task.edit().orElseThrow().record();
        scheduler.update(
                task.record().id(),
                edited.title(),
                edited.prompt(),
                edited.schedule().orElseThrow(),
                edited.limits().withPaused(task.record().limits().isPaused()));
        return task.record().id();
    }

    private static void requireOwnSession(Optional<Session> restoring) {
        if (restoring.filter(Session::acceptsDeliveries).isEmpty()) {
            throw new ToolException(
                    "denied", "Its file was edited. To take the edit, run gearloop call memory_tasks action=restore");
        }
    }
}
