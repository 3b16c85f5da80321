package dev.gearloop.tasks;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.IdleTick;
import dev.gearloop.api.Panel;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.ScheduleChange;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.Session;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolException;
import dev.gearloop.tasks.backup.TaskBackup;
import dev.gearloop.tasks.backup.TaskRestore;
import dev.gearloop.tasks.model.Task;
import dev.gearloop.tasks.tools.TasksTools;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.node.StringNode;

/** Backs up on every change and every tick, and restores at the first step that can own the tasks. */
final class TasksPlugin implements Plugin {
    private static final Duration BACKUP_FROM_STEPS = Duration.ofMinutes(30);
    private static final int MAX_LISTED = 10;
    private volatile boolean restored;
    private volatile String lastError = "";

    private final PluginContext context;
    private final TaskBackup backup;
    private final TaskRestore restore;
    private final Predicate<Task> restoredUnasked;

    TasksPlugin(PluginContext context, TaskBackup backup, TaskRestore restore, Predicate<Task> restoredUnasked) {
        this.context = context;
        this.backup = backup;
        this.restore = restore;
        this.restoredUnasked = restoredUnasked;
    }

    @Override
    public List<Tool<?, ?>> tools() {
        return new TasksTools(backup, restore, context.clock().getZone()).tools();
    }

    @Override
    public List<Panel> panels() {
        return List.of(new Panel("Tasks", TasksTools.PANEL));
    }

    @Override
    public StepResult onStep(Step step) {
        Session session = step.session();
        try {
            boolean canOwnTasks = session.acceptsDeliveries() && !session.isSubagent() && !session.isConfined();
            if ((!restored || restore.hasTasksWaitingFor(session)) && canOwnTasks && restore.canCreate()) {
                TaskRestore.Outcome outcome = restore.restore(session, restoredUnasked);
                restored = outcome.failures().isEmpty();
                return notice(session, outcome);
            }
            if (backup.hasSource()
                    && context.cadence("backup", BACKUP_FROM_STEPS).claim()) {
                backup.backUp();
            }
            return StepResult.none();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void onIdleTick(IdleTick tick) {
        backUp();
        try {
            if (restore.canCreate() && backup.hasLostStandaloneTask()) {
                restore.restoreStandalone();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void onScheduleChange(ScheduleChange change) {
        // A pass goes through all tasks, and a service's customers change theirs all the time.
        if (!areAllCustomers(change.taskIds())) {
            backUp();
        }
        context.panelsChanged();
    }

    /** Customers' tasks have no backup. Of a task that is gone, nothing is known. */
    private boolean areAllCustomers(List<String> taskIds) {
        Optional<ScheduleService> scheduler = context.service(ScheduleService.class);
        try {
            for (String id : taskIds) {
                if (scheduler.isEmpty()
                        || scheduler
                                .get()
                                .provenance(id)
                                .filter(Provenance::isConfined)
                                .isEmpty()) {
                    return false;
                }
            }
            return !taskIds.isEmpty();
        } catch (IOException unknown) {
            // The pass meets the same fault, and reports it.
            return false;
        }
    }

    // A live store that stays unreadable is in the log, the index and the report, and is announced once.
    private void backUp() {
        try {
            String error = backup.hasSource() ? backup.backUp().error().orElse("") : "";
            boolean isNew = !error.isEmpty() && !error.equals(lastError);
            lastError = error;
            if (isNew) {
                throw new IOException(error);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static StepResult notice(Session session, TaskRestore.Outcome outcome) {
        String text = "";
        if (!outcome.created().isEmpty()) {
            String titles = outcome.created().stream()
                    .limit(MAX_LISTED)
                    .map(title -> StringNode.valueOf(title).toString())
                    .collect(joining(", "));
            text += "Scheduled tasks that were lost are restored from backup ("
                    + outcome.created().size() + "). Each runs in its own folder; those of this one belong to session "
                    + session.id() + ": " + titles + ". ";
        }
        if (!outcome.failures().isEmpty()) {
            text += "Restoring scheduled tasks failed and will be tried again; memory_tasks says why.";
        }
        return text.isEmpty() ? StepResult.none() : StepResult.of("restore", text);
    }

    private static ToolException failure(IOException e) {
        return new ToolException("backup_failed", "Scheduled tasks are not backed up: " + e.getMessage(), e);
    }
}
