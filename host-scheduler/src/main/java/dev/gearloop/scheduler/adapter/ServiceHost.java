package dev.gearloop.scheduler.adapter;

import dev.gearloop.host.Host;
import dev.gearloop.host.adapter.Conversations;
import dev.gearloop.scheduler.TaskDelivery;
import dev.gearloop.scheduler.TaskScheduler;
import java.util.Optional;

/** A service's host, with its conversations and, if the service delivers tasks, its scheduler. */
public record ServiceHost(Host host, Conversations conversations, Optional<TaskScheduler> scheduler)
        implements AutoCloseable {
    public static ServiceHost start(
            Host.Builder builder, Optional<TaskDelivery> delivery, Conversations.Options options) {
        Optional<TaskScheduler> scheduler = delivery.map(callback -> TaskScheduler.create(builder, callback));
        Host host = scheduler.map(TaskScheduler::host).orElseGet(builder::build);
        return new ServiceHost(host, new Conversations(host, options), scheduler);
    }

    /** A run needs its conversation, and a conversation's end needs the host. */
    @Override
    public void close() {
        scheduler.ifPresent(TaskScheduler::stop);
        conversations.close();
        scheduler.ifPresentOrElse(TaskScheduler::close, host::close);
    }
}
