package dev.gearloop.tasks.backup;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.Session;
import dev.gearloop.tasks.model.PrivateOwner;
import dev.gearloop.tasks.model.Task;
import dev.gearloop.tasks.model.TaskRecord;
import dev.gearloop.tasks.source.TaskSource;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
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
            List<String> created, List<ObjectNode> requests, List<String> refused, List<String> failures) {}

    private volatile List<PrivateOwner> waitingForOthers = List.of();
    private final TaskBackup backup;
    private final TaskSource source;
    private final System.Logger logger;

    public TaskRestore(TaskBackup backup, TaskSource source, System.Logger logger) {
        this.backup = backup;
        this.source = source;
        this.logger = logger;
    }

    public boolean canCreate() {
        return source.scheduler().isPresent();
    }

    /** Returns whether the last restore left out private tasks that this session may have. */
    public boolean hasTasksWaitingFor(Session session) {
        return waitingForOthers.stream().anyMatch(owner -> owner.includes(session));
    }

    public Outcome restore(Session owner, Predicate<Task> wanted) throws IOException {
        try (PathLock ignored = backup.lock()) {
            Survey survey = backup.survey();
            Outcome outcome = carryOut(RestorePlan.of(survey.visibleTo(owner), wanted), owner, survey.error());
            Map<String, Integer> counts = Map.of(
                    "added",
                    outcome.created().size(),
                    "requested",
                    outcome.requests().size(),
                    "refused",
                    outcome.refused().size(),
                    "failed",
                    outcome.failures().size());
            PassLog.write(logger, "tasks-restore", counts, outcome.failures());
            waitingForOthers = survey.tasks().stream()
                    .filter(task -> wanted.test(task) && !task.isVisibleTo(owner))
                    .flatMap(task -> task.privateTo().stream())
                    .distinct()
                    .toList();
            backup.backUp(outcome.created().isEmpty() ? survey : backup.survey());
            return outcome;
        }
    }

    private Outcome carryOut(RestorePlan plan, Session owner, Optional<String> surveyError)
            throws InterruptedIOException {
        List<String> failures = new ArrayList<>(surveyError.stream().toList());
        Optional<ScheduleService> scheduler = source.scheduler();
        if (scheduler.isEmpty()) {
            List<ObjectNode> requests =
                    plan.toCreate().stream().map(TaskRecord::request).toList();
            return new Outcome(List.of(), requests, plan.refused(), failures);
        }
        List<String> created = new ArrayList<>();
        for (TaskRecord record : plan.toCreate()) {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("The restore was stopped; the next one goes on");
            }
            try {
                scheduler
                        .get()
                        .create(
                                owner,
                                record.title(),
                                record.prompt(),
                                record.schedule().orElseThrow());
                created.add(record.title());
            } catch (IOException | RuntimeException e) {
                failures.add(record.title() + ": " + e.getMessage());
            }
        }
        return new Outcome(created, List.of(), plan.refused(), failures);
    }
}
