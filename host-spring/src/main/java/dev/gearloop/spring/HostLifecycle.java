package dev.gearloop.spring;

import dev.gearloop.host.Host;
import dev.gearloop.host.adapter.Conversations;
import dev.gearloop.scheduler.TaskDelivery;
import dev.gearloop.scheduler.TaskScheduler;
import dev.gearloop.scheduler.adapter.ServiceHost;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.SmartLifecycle;

/** The running host. Tasks are delivered only while the context's other beans are there. */
final class HostLifecycle implements SmartLifecycle, AutoCloseable {
    private final AtomicBoolean isClosed = new AtomicBoolean();
    private final ServiceHost service;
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
        service = ServiceHost.start(builder, delivery, options);
    }

    Host host() {
        return service.host();
    }

    Conversations conversations() {
        return service.conversations();
    }

    @Override
    public void start() {
        service.scheduler().ifPresent(TaskScheduler::start);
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
            service.close();
        }
    }
}
