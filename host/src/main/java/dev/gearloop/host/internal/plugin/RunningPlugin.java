package dev.gearloop.host.internal.plugin;

import dev.gearloop.api.Plugin;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.invocation.PluginInvoker;
import dev.gearloop.host.internal.loading.Candidate;
import dev.gearloop.host.internal.loading.PluginJar;
import dev.gearloop.host.internal.settings.Settings;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A plugin instance. Once it is retired, the last call to leave it closes it. */
public final class RunningPlugin {
    /** Everything that an instance is made from. A change to any of it takes a new instance. */
    public record PluginSpec(Candidate candidate, Settings settings, Path memoryRoot) {}

    private final PluginSpec spec;
    private final PluginInvoker invoker;
    private final PluginInstance instance;
    private final Consumer<String> problems;
    private final AtomicInteger users = new AtomicInteger(1);
    private final Object closing = new Object();
    private volatile ToolSet tools;
    private volatile boolean closed;

    private RunningPlugin(PluginSpec spec, PluginInvoker invoker, PluginInstance instance, Consumer<String> problems) {
        this.spec = spec;
        this.invoker = invoker;
        this.instance = instance;
        tools = instance.firstTools();
        this.problems = problems;
    }

    public static RunningPlugin start(PluginSpec spec, HostEnvironment environment) throws PluginFault {
        Candidate candidate = spec.candidate();

        PluginInvoker invoker = new PluginInvoker(candidate.id(), candidate.loader(), environment.log(candidate.id()));
        try {
            PluginInstance instance = PluginInstance.start(spec, invoker, environment, PluginInvoker.START_LIMIT);
            candidate.jar().ifPresent(PluginJar::retain);
            return new RunningPlugin(spec, invoker, instance, environment.problems());
        } catch (PluginFault fault) {
            invoker.close();
            throw fault;
        }
    }

    public String id() {
        return spec.candidate().id();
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
                problems.accept(fault.line() + ". Its earlier tools stay");
            } finally {
                release();
            }
        }
    }

    /** Keeps the instance open until {@link #release}. Returns false if it is too late. */
    public boolean retain() {
        return users.getAndUpdate(count -> count > 0 ? count + 1 : count) > 0;
    }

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
                try {
                    invoker.closeAfter(instance::close);
                } catch (PluginFault fault) {
                    problems.accept(fault.line());
                }
                instance.context().work().abandon();
                spec.candidate().jar().ifPresent(PluginJar::release);
                closed = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
