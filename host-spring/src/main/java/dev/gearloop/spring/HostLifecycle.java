package dev.gearloop.spring;

import dev.gearloop.host.Host;
import dev.gearloop.host.adapter.Conversations;
import dev.gearloop.scheduler.TaskDelivery;
import dev.gearloop.scheduler.TaskScheduler;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.SmartLifecycle;

/** The running host. Tasks are delivered only while the context's other beans are there. */
final class HostLifecycle implements SmartLifecycle, AutoCloseable {
    private final AtomicBoolean isClosed = new AtomicBoolean();
    private final Optional<TaskScheduler> scheduler;
    private final Host host;
    private final Conversations conversations;
    private volatile boolean isRunning;

    HostLifecycle(
            Host.Builder builder,
            Optional<TaskDelivery> delivery,
            GearloopProperties properties,
            ApplicationEventPublisher events) {
        Conversations.Options options = new Conversations.Options(
                properties.confine(),
                delivery.isPresent(),
                properties.idleTime(),
                id -> events.publishEvent(new ConversationReleased(id)));
        scheduler = delivery.map(callback -> TaskScheduler.create(builder, callback));
        host = scheduler.map(TaskScheduler::host).orElseGet(builder::build);
        conversations = new Conversations(host, options);
    }

    Host host() {
        return host;
    }

    Conversations conversations() {
        return conversations;
    }

    @Override
    public void start() {
        scheduler.ifPresent(TaskScheduler::start);
        isRunning = true;
    }

    @Override
    public void stop() {
        close();
    }

    @Override
    public boolean isRunning() {
        return isRunning;
    }

    /** A host that is closed cannot start again. */
    @Override
    public boolean isPauseable() {
        return false;
    }

    /** Below the web server's, so that requests have ended before the host does. */
    @Override
    public int getPhase() {
        return 0;
    }

    @Override
    public void close() {
        isRunning = false;
        if (!isClosed.getAndSet(true)) {
            scheduler.ifPresent(TaskScheduler::stop);
            conversations.close();
            scheduler.ifPresentOrElse(TaskScheduler::close, host::close);
        }
    }
}
