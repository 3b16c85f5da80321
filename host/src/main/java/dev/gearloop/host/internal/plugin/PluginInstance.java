package dev.gearloop.host.internal.plugin;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.Plugin;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.invocation.PluginInvoker;
import dev.gearloop.host.internal.loading.Candidate;
import dev.gearloop.support.Json;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.json.JsonMapper;

/** A plugin as its factory made it, with what belongs to that one instance. */
record PluginInstance(
        Plugin plugin, HostedContext context, JsonMapper mapper, ToolSet firstTools, Set<OptionalHook> hooks) {
    /** Creates a plugin on its own threads. One that is ready only after the caller has given up is closed at once. */
    static PluginInstance start(
            RunningPlugin.PluginSpec spec, PluginInvoker invoker, HostEnvironment environment, Duration limit)
            throws PluginFault {
        CompletableFuture<PluginInstance> handedOver = new CompletableFuture<>();
        try {
            return invoker.invoke("starting", limit, cancelled -> {
                PluginInstance instance = create(spec, invoker, environment);
                if (!handedOver.complete(instance)) {
                    Thread.interrupted();
                    instance.close();
                }
                return instance;
            });
        } catch (PluginFault fault) {
            if (handedOver.cancel(false)) {
                throw fault;
            }
            return handedOver.join();
        }
    }

    /** Runs the plugin's code. */
    void close() {
        try {
            plugin.close();
        } finally {
            context.close();
        }
    }

    private static PluginInstance create(
            RunningPlugin.PluginSpec spec, PluginInvoker invoker, HostEnvironment environment) {
        Candidate candidate = spec.candidate();
        JsonMapper mapper = Json.newMapper();
        Class<? extends Record> settingsType = candidate.settingsType();
        Object settings = settingsType == null ? null : spec.settings().bind(settingsType, mapper);
        HostedContext context = new HostedContext(
                candidate,
                settings,
                spec.memoryRoot(),
                environment,
                new TrackedBackgroundWork(candidate.id(), environment, invoker));
        Plugin plugin = null;
        try {
            plugin = requireNonNull(candidate.factory().create(context), "create() returned null");
            return new PluginInstance(
                    plugin,
                    context,
                    mapper,
                    ToolSet.read(candidate.id(), plugin, mapper),
                    OptionalHook.implementedBy(plugin));
        } catch (RuntimeException | LinkageError e) {
            try (Plugin unused = plugin) {
                throw e;
            } finally {
                context.close();
            }
        }
    }
}
