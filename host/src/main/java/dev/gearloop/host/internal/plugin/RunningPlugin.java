package dev.gearloop.host.internal.plugin;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.Panel;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Tool;
import dev.gearloop.host.HostException;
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
    public record Recipe(Candidate candidate, Settings settings, Path memoryRoot) {}

    private record Parts(Plugin plugin, List<BoundTool<?, ?>> tools, List<Panel> panels, PluginWork work) {}

    private final Recipe recipe;
    private final Doorway doorway;
    private final Parts parts;
    private final Consumer<String> problems;
    private final AtomicInteger users = new AtomicInteger(1);
    private final Object closing = new Object();
    private volatile boolean closed;

    private RunningPlugin(Recipe recipe, Doorway doorway, Parts parts, Consumer<String> problems) {
        this.recipe = recipe;
        this.doorway = doorway;
        this.parts = parts;
        this.problems = problems;
    }

    public static RunningPlugin start(Recipe recipe, Facilities facilities) throws PluginFault {
        Candidate candidate = recipe.candidate();
        RunLog log = facilities.log(candidate.id(), recipe.settings()::mask);
        Doorway doorway = new Doorway(candidate.id(), candidate.loader(), log);
        try {
            Parts parts = doorway.enter(
                    "starting",
                    Doorway.START_LIMIT,
                    cancelled -> create(recipe, log, facilities, new PluginWork(facilities, doorway)));
            candidate.jar().ifPresent(PluginJar::retain);
            return new RunningPlugin(recipe, doorway, parts, facilities.problems());
        } catch (PluginFault fault) {
            doorway.close();
            throw fault;
        }
    }

    private static Parts create(Recipe recipe, RunLog log, Facilities facilities, PluginWork work) {
        Candidate candidate = recipe.candidate();
        JsonMapper mapper = Json.newMapper();
        Class<? extends Record> settingsType = candidate.settingsType();
        Object settings = settingsType == null ? null : recipe.settings().bind(settingsType, mapper);
        PluginContext context = new HostedContext(candidate.id(), settings, recipe.memoryRoot(), log, facilities, work);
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
        return recipe.candidate().id();
    }

    public Recipe recipe() {
        return recipe;
    }

    public Doorway doorway() {
        return doorway;
    }

    /** Returns the instance, for use inside the {@link #doorway}. */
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
                doorway.cancelAll();
                try (doorway) {
                    doorway.enter("close", Doorway.START_LIMIT, cancelled -> {
                        parts.plugin().close();
                        return true;
                    });
                } catch (PluginFault fault) {
                    problems.accept(fault.line());
                }
                parts.work().abandon();
                recipe.candidate().jar().ifPresent(PluginJar::release);
                closed = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
