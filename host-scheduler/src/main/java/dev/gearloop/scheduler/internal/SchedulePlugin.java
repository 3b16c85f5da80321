package dev.gearloop.scheduler.internal;

import dev.gearloop.api.Erasure;
import dev.gearloop.api.HealthCheck;
import dev.gearloop.api.IdleTick;
import dev.gearloop.api.Panel;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.ScheduleChange;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.Tool;
import java.io.IOException;
import java.time.Clock;
import java.util.List;

/** Makes the scheduler a built-in plugin: its tools, its health, and the outcomes that a session is told of. */
public final class SchedulePlugin implements PluginFactory {
    public static final String ID = "schedule";

    private final Scheduler scheduler;
    private final Clock clock;
    private final boolean ownsSessions;
    private volatile boolean hasRunner;
    private volatile Runnable toolsChanged = () -> {};

    private SchedulePlugin(Scheduler scheduler, Clock clock, boolean ownsSessions) {
        this.scheduler = scheduler;
        this.clock = clock;
        this.ownsSessions = ownsSessions;
    }

    public static SchedulePlugin forOwnSessions(Scheduler scheduler, Clock clock) {
        return new SchedulePlugin(scheduler, clock, /* ownsSessions= */ true);
    }

    /** Only the tools that read are offered, until the user chooses a runner. */
    public static SchedulePlugin forForeignSessions(Scheduler scheduler, Clock clock) {
        return new SchedulePlugin(scheduler, clock, /* ownsSessions= */ false);
    }

    /** Looks whether a runner is chosen. The harness calls it once its host has started, and each tick does. */
    public void refresh() {
        if (!ownsSessions && hasRunner != scheduler.runner().isChosen()) {
            hasRunner = !hasRunner;
            toolsChanged.run();
        }
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public Plugin create(PluginContext context) {
        toolsChanged = context::toolsChanged;
        context.service(SharedTasks.class).ifPresent(scheduler::shareThrough);
        ScheduleTools tools = new ScheduleTools(context, scheduler, clock, /* asksForApproval= */ !ownsSessions);
        return new Plugin() {
            @Override
            public List<Tool<?, ?>> tools() {
                if (ownsSessions) {
                    return tools.forOwnSessions();
                }
                return hasRunner ? tools.withRunner() : tools.readOnly();
            }

            @Override
            public List<Panel> panels() {
                return ownsSessions ? List.of(SchedulePanel.PANEL) : List.of();
            }

            @Override
            public void onScheduleChange(ScheduleChange change) {
                context.panelsChanged();
            }

            @Override
            public StepResult onStep(Step step) {
                return new RunBriefing(scheduler.localTasks(), context).onStep(step);
            }

            @Override
            public void onIdleTick(IdleTick tick) {
                refresh();
                try {
                    scheduler.wakeRunner();
                } catch (IOException e) {
                    context.logger()
                            .log(
                                    System.Logger.Level.WARNING,
                                    "Nothing was started for the tasks that wait: " + e.getMessage());
                }
            }

            @Override
            public void onHealthCheck(HealthCheck check) {
                new ScheduleHealth(scheduler, clock).check(check);
            }

            @Override
            public void onErase(Erasure erasure) {
                ScheduleTools.onStore(() -> {
                    scheduler.erase(erasure);
                    return erasure;
                });
            }
        };
    }
}
