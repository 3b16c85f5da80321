package dev.gearloop.scheduler;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import java.time.Clock;

/** Makes the scheduler's tools a built-in plugin. Where nothing can deliver, only those that read are offered. */
public record SchedulePlugin(Scheduler scheduler, DispatcherRegistry dispatchers, Clock clock, boolean writing)
        implements PluginFactory {
    public static final String ID = "schedule";

    public static SchedulePlugin all(Scheduler scheduler, DispatcherRegistry dispatchers, Clock clock) {
        return new SchedulePlugin(scheduler, dispatchers, clock, /* writing= */ true);
    }

    public static SchedulePlugin readOnly(Scheduler scheduler, DispatcherRegistry dispatchers, Clock clock) {
        return new SchedulePlugin(scheduler, dispatchers, clock, /* writing= */ false);
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public Plugin create(PluginContext context) {
        return new ScheduleTools(context, scheduler, dispatchers, clock, writing);
    }
}
