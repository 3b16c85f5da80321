package dev.gearloop.scheduler;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostException;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.spi.HostSetup;
import dev.gearloop.scheduler.internal.ChangeNotifier;
import dev.gearloop.scheduler.internal.SchedulePlugin;
import dev.gearloop.scheduler.internal.Scheduler;
import dev.gearloop.scheduler.internal.TaskDispatcher;
import dev.gearloop.scheduler.internal.TaskRunner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A host with scheduled tasks: the {@code schedule_*} tools, and {@link ScheduleService} for plugins such as the backup. A
 * session can make tasks if it is {@linkplain HostSession.Builder#acceptingDeliveries accepting deliveries}. A confined one sees
 * and changes only its own workspace's. Thread-safe.
 *
 * <pre>{@code
 * try (TaskScheduler scheduler = TaskScheduler.create(Host.builder(), run -> agent.reply(run))) {
 *     Host host = scheduler.host();
 *     scheduler.start();
 * }
 * }</pre>
 *
 * @since 0.2.0
 */
public final class TaskScheduler implements AutoCloseable {
    private final ChangeNotifier notifier = new ChangeNotifier(taskIds -> host().scheduleChanged(taskIds));
    private final AtomicBoolean isStarted = new AtomicBoolean();
    private final AtomicReference<Scheduler> scheduler = new AtomicReference<>();
    private final CallbackSessions sessions;
    private final Host host;
    private final TaskDispatcher dispatcher;

    private TaskScheduler(Host.Builder builder, TaskDelivery delivery) {
        sessions = new CallbackSessions(delivery, this::host);
        host = builder.plugin(new Factory()).build();
        HostSetup setup = host.service(HostSetup.class).orElseThrow();
        dispatcher = new TaskDispatcher(scheduler(setup), sessions, setup.clock(), setup.problems());
    }

    /**
     * Builds the host with the scheduler in it. Tasks can be made at once, and are delivered from {@link #start} on.
     *
     * @throws HostException as {@link Host.Builder#build} does
     */
    public static TaskScheduler create(Host.Builder host, TaskDelivery delivery) {
        return new TaskScheduler(host, requireNonNull(delivery, "delivery"));
    }

    public Host host() {
        return host;
    }

    /** Delivers each task from now on when it is due. One that fell due while nothing ran is delivered once, now. */
    public void start() {
        if (!isStarted.getAndSet(true)) {
            CompletableFuture<Void> unused = dispatcher.deliverDue();
            dispatcher.start();
        }
    }

    /** Delivers the tasks that are due now, and waits for their outcomes. It is for tests that move a clock. */
    public void deliverDue() {
        dispatcher.deliverDue().join();
        notifier.flush();
    }

    /** Stops delivering for good, and gives runs that have begun ten seconds to end. The others are tried again later. */
    public void stop() {
        dispatcher.close();
        sessions.close();
    }

    /** {@linkplain #stop Stops} delivering, and closes the host. */
    @Override
    public void close() {
        stop();
        notifier.close();
        host.close();
    }

    // Made when the host first needs it, because only the host knows its home and its clock.
    private Scheduler scheduler(HostSetup setup) {
        return requireNonNull(scheduler.updateAndGet(known -> known != null
                ? known
                : new Scheduler(setup.home(), sessions, TaskRunner.NONE, setup.clock(), notifier)));
    }

    private final class Factory implements PluginFactory {
        @Override
        public String id() {
            return SchedulePlugin.ID;
        }

        @Override
        public Plugin create(PluginContext context) {
            Scheduler tasks = scheduler(context.service(HostSetup.class).orElseThrow());
            context.provide(ScheduleService.class, tasks);
            return SchedulePlugin.forOwnSessions(tasks, context.clock()).create(context);
        }
    }
}
