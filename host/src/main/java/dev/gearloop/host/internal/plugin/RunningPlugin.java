package dev.gearloop.host.internal.plugin;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.Panel;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Tool;
import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.invocation.PluginInvoker;
import dev.gearloop.host.internal.invocation.RunLog;
import dev.gearloop.host.internal.loading.Candidate;
import dev.gearloop.host.internal.loading.PluginJar;
import dev.gearloop.host.internal.settings.Settings;
import dev.gearloop.support.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import tools.jackson.databind.json.JsonMapper;

/** A plugin instance. Once it is retired, the last call to leave it closes it. */
public final class RunningPlugin {
    /** Everything that an instance is made from. A change to any of it takes a new instance. */
    public record PluginSpec(Candidate candidate, Settings settings, Path memoryRoot) {}

    private record Parts(Plugin plugin, List<BoundTool<?, ?>> tools, List<Panel> panels, TrackedBackgroundWork work) {}

    private final PluginSpec spec;
    private final PluginInvoker invoker;
    private final Parts parts;
    private final Consumer<String> problems;
    private final AtomicInteger users = new AtomicInteger(1);
    private final Object closing = new Object();
    private volatile boolean closed;

    private RunningPlugin(PluginSpec spec, PluginInvoker invoker, Parts parts, Consumer<String> problems) {
        this.spec = spec;
        this.invoker = invoker;
        this.parts = parts;
        this.problems = problems;
    }

    public static RunningPlugin start(PluginSpec spec, HostEnvironment environment) throws PluginFault {
        Candidate candidate = spec.candidate();
        RunLog log = environment.log(candidate.id());
        PluginInvoker invoker = new PluginInvoker(candidate.id(), candidate.loader(), log);
        try {
            Parts parts = invoker.invoke(
                    "starting",
                    PluginInvoker.START_LIMIT,
                    cancelled -> create(
                            spec, log, environment, new TrackedBackgroundWork(candidate.id(), environment, invoker)));
            candidate.jar().ifPresent(PluginJar::retain);
            return new RunningPlugin(spec, invoker, parts, environment.problems());
        } catch (PluginFault fault) {
            invoker.close();
            throw fault;
        }
    }

    private static Parts create(PluginSpec spec, RunLog log, HostEnvironment environment, TrackedBackgroundWork work) {
        Candidate candidate = spec.candidate();
        JsonMapper mapper = Json.newMapper();
        Class<? extends Record> settingsType = candidate.settingsType();
        Object settings = settingsType == null ? null : spec.settings().bind(settingsType, mapper);
        PluginContext context = new HostedContext(candidate.id(), settings, spec.memoryRoot(), log, environment, work);
        Plugin plugin = requireNonNull(candidate.factory().create(context), "create() returned null");
        try {
            Map<String, BoundTool<?, ?>> tools = new LinkedHashMap<>();
            for (Tool<?, ?> tool : plugin.tools()) {
                if (tools.put(tool.name(), new BoundTool<>(candidate.id(), tool, mapper)) != null) {
                    throw new HostException("it has two tools named " + tool.name());
                }
            }
            List<Panel> panels = List.copyOf(plugin.panels());
            for (Panel panel : panels) {
                BoundTool<?, ?> tool = tools.get(panel.tool());
                if (tool == null || !tool.traits().contains(Tool.Trait.READ_ONLY)) {
                    throw new HostException(
                            "its panel '" + panel.title() + "' must call one of its own read-only tools");
                }
            }
            return new Parts(plugin, List.copyOf(tools.values()), panels, work);
        } catch (RuntimeException | LinkageError e) {
            try (plugin) {
                throw e;
            }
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
        return parts.plugin();
    }

    public List<BoundTool<?, ?>> tools() {
        return parts.tools();
    }

    public List<Panel> panels() {
        return parts.panels();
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
        return parts.work().isBusy();
    }

    public boolean isClosed() {
        return closed;
    }

    /** Closes the instance now, cancelling what is in flight. */
    public void close() {
        users.set(0);
        boolean interrupted = Thread.interrupted();
        synchronized (closing) {
            if (!closed) {
                invoker.cancelAll();
                try (invoker) {
                    invoker.invoke("close", PluginInvoker.START_LIMIT, cancelled -> {
                        parts.plugin().close();
                        return true;
                    });
                } catch (PluginFault fault) {
                    problems.accept(fault.line());
                }
                parts.work().abandon();
                spec.candidate().jar().ifPresent(PluginJar::release);
                closed = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
