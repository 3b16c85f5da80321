package dev.gearloop.host.internal.plugin;

import dev.gearloop.api.Plugin;
import dev.gearloop.host.HostEvent;
import dev.gearloop.host.internal.invocation.Events;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.invocation.PluginInvoker;
import dev.gearloop.host.internal.invocation.ServiceProvider;
import dev.gearloop.host.internal.loading.Candidate;
import dev.gearloop.host.internal.loading.PluginJar;
import dev.gearloop.host.internal.settings.Settings;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** A plugin instance. Once it is retired, the last call to leave it closes it. */
public final class RunningPlugin implements ServiceProvider {
    /** Everything that an instance is made from. A change to any of it takes a new instance. */
    public record PluginSpec(Candidate candidate, Settings settings, Path memoryRoot) {}

    private final PluginSpec spec;
    private final PluginInvoker invoker;
    private final PluginInstance instance;
    private final HostEnvironment environment;
    private final AtomicInteger users = new AtomicInteger(1);
    private final Object closing = new Object();
    private volatile ToolSet tools;
    private volatile boolean closed;

    private RunningPlugin(
            PluginSpec spec, PluginInvoker invoker, PluginInstance instance, HostEnvironment environment) {
        this.spec = spec;
        this.invoker = invoker;
        this.instance = instance;
        tools = instance.firstTools();
        this.environment = environment;
    }

    public static RunningPlugin start(PluginSpec spec, HostEnvironment environment) throws PluginFault {
        Candidate candidate = spec.candidate();

        PluginInvoker invoker = new PluginInvoker(candidate.id(), candidate.loader(), environment.log(candidate.id()));
        try {
            PluginInstance instance = PluginInstance.start(spec, invoker, environment, PluginInvoker.START_LIMIT);
            candidate.jar().ifPresent(PluginJar::retain);
            return new RunningPlugin(spec, invoker, instance, environment);
        } catch (PluginFault fault) {
            invoker.close();
            throw fault;
        }
    }

    @Override
    public String id() {
        return spec.candidate().id();
    }

    @Override
    public Optional<Object> service(Class<?> type) {
        return instance.context().services().provided(type);
    }

    @Override
    public ClassLoader loader() {
        return spec.candidate().loader();
    }

    public PluginSpec spec() {
        return spec;
    }

    public PluginInvoker invoker() {
        return invoker;
    }

    /** Returns the instance, for use inside the {@link #invoker}. */
    public Plugin plugin() {
        return instance.plugin();
    }

    public boolean has(OptionalHook hook) {
        return instance.hooks().contains(hook);
    }

    public boolean intercepts() {
        return has(OptionalHook.BEFORE_TOOL) || has(OptionalHook.AFTER_TOOL);
    }

    public ToolSet tools() {
        return tools;
    }

    /** Reads the tools again if the plugin has asked for that. If it fails, the old ones stay. */
    public void refreshTools() {
        if (instance.context().takeToolsChanged() && retain()) {
            try {
                tools = invoker.invokeToEnd(
                        "reading its tools",
                        PluginInvoker.START_LIMIT,
                        cancelled -> ToolSet.read(id(), plugin(), instance.mapper()));
            } catch (PluginFault fault) {
                environment.problems().accept(fault.line() + ". Its earlier tools stay");
            } finally {
                release();
            }
        }
    }

    @Override
    public boolean retain() {
        return users.getAndUpdate(count -> count > 0 ? count + 1 : count) > 0;
    }

    @Override
    public void release() {
        if (users.decrementAndGet() == 0) {
            close();
        }
    }

    /** Returns whether a turn waits for its background work. */
    public boolean isBusy() {
        return instance.context().work().isBusy();
    }

    public boolean isClosed() {
        return closed;
    }

    public void close() {
        users.set(0);
        boolean interrupted = Thread.interrupted();
        synchronized (closing) {
            if (!closed) {
                long start = System.nanoTime();
                String outcome = Events.OK;
                try {
                    invoker.closeAfter(instance::close);
                } catch (PluginFault fault) {
                    outcome = fault.code();
                    environment.problems().accept(fault.line());
                }
                instance.context().work().abandon();
                instance.context().close();
                spec.candidate().jar().ifPresent(PluginJar::release);
                closed = true;
                environment
                        .events()
                        .lifecycle(HostEvent.Kind.UNLOAD, spec.candidate().origin(), Optional.of(id()), start, outcome);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
