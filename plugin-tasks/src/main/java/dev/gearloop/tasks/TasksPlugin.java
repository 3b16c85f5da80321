package dev.gearloop.tasks;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.IdleTick;
import dev.gearloop.api.Panel;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ScheduleChange;
import dev.gearloop.api.Session;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolException;
import dev.gearloop.tasks.backup.Keeper;
import dev.gearloop.tasks.tools.TasksTools;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.node.StringNode;

/** Backs up on every change and every tick, and restores at the first step that can own the tasks. */
final class TasksPlugin implements Plugin {
    private static final Duration BACKUP_FROM_STEPS = Duration.ofMinutes(30);
    private static final int MAX_LISTED = 10;

    private final PluginContext context;
    private final Keeper keeper;
    private final boolean restoresOtherMachines;
    private volatile boolean restored;
    private volatile String lastError = "";

    TasksPlugin(PluginContext context, Keeper keeper, boolean restoresOtherMachines) {
        this.context = context;
        this.keeper = keeper;
        this.restoresOtherMachines = restoresOtherMachines;
    }

    @Override
    public List<Tool<?, ?>> tools() {
        return new TasksTools(keeper).tools();
    }

    @Override
    public List<Panel> panels() {
        return List.of(new Panel("Tasks", TasksTools.PANEL));
    }

    @Override
    public StepResult onStep(Step step) {
        Session session = step.session();
        try {
            if (!restored
                    && keeper.canCreate()
                    && session.acceptsDeliveries()
                    && !session.isSubagent()
                    && !session.isConfined()) {
                Keeper.Restored outcome = keeper.restore(
                        session, task -> task.isRestorable() && (task.isFromThisMachine() || restoresOtherMachines));
                restored = outcome.failures().isEmpty();
                return notice(session, outcome);
            }
            if (keeper.hasSource()
                    && context.cadence("backup", BACKUP_FROM_STEPS).claim()) {
                keeper.backUp();
            }
            return StepResult.none();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void onIdleTick(IdleTick tick) {
        backUp();
    }

    @Override
    public void onScheduleChange(ScheduleChange change) {
        backUp();
    }

    // A live store that stays unreadable is in the log, the index and the report, and is announced once.
    private void backUp() {
        try {
            String error = keeper.hasSource() ? keeper.backUp().error().orElse("") : "";
            boolean isNew = !error.isEmpty() && !error.equals(lastError);
            lastError = error;
            if (isNew) {
                throw new IOException(error);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static StepResult notice(Session session, Keeper.Restored outcome) {
        if (outcome.armed().isEmpty() && outcome.failures().isEmpty()) {
            return StepResult.none();
        }
        String titles = outcome.armed().stream()
                .limit(MAX_LISTED)
                .map(title -> StringNode.valueOf(title).toString())
                .collect(joining(", "));
        return StepResult.of(
                "restore",
                (outcome.armed().isEmpty()
                                ? ""
                                : "Scheduled tasks that were lost are restored from backup ("
                                        + outcome.armed().size() + "), and now belong to session " + session.id() + ": "
                                        + titles + ". ")
                        + (outcome.failures().isEmpty()
                                ? ""
                                : "Restoring scheduled tasks failed and will be tried again; memory_tasks says why."));
    }

    private static ToolException failure(IOException e) {
        return new ToolException("backup_failed", "Scheduled tasks are not backed up: " + e.getMessage(), e);
    }
}
