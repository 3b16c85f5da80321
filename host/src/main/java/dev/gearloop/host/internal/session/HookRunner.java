package dev.gearloop.host.internal.session;

import static java.util.Objects.requireNonNull;

import dev.gearloop.host.internal.invocation.Deadline;
import dev.gearloop.host.internal.invocation.Events;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.invocation.PluginInvoker;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.host.internal.registry.PluginRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Runs one hook of one plugin, and tells the listeners how it went. */
public final class HookRunner {
    /** A hook's call. The deadline is for the view of the session that it gives the plugin. */
    interface Hook<T> {
        T run(RunningPlugin plugin, Deadline deadline);
    }

    /**
     * What is called, and how.
     *
     * @param mustFinish whether the caller's interrupt leaves it running
     */
    record Call(String name, Duration limit, Optional<String> sessionId, Optional<Deadline> outer, boolean mustFinish) {
        static Call of(String name, Duration limit) {
            return new Call(name, limit, Optional.empty(), Optional.empty(), /* mustFinish= */ false);
        }

        Call in(String session) {
            return new Call(name, limit, Optional.of(session), outer, mustFinish);
        }

        Call inside(Optional<Deadline> caller) {
            return new Call(name, limit, sessionId, caller, mustFinish);
        }

        Call despiteInterrupts() {
            return new Call(name, limit, sessionId, outer, /* mustFinish= */ true);
        }
    }

    private final PluginRegistry registry;
    private final HostEnvironment environment;

    public HookRunner(PluginRegistry registry, HostEnvironment environment) {
        this.registry = registry;
        this.environment = environment;
    }

    <T> T run(RunningPlugin plugin, Call call, Hook<T> hook) throws PluginFault {
        if (!plugin.retain()) {
            // It was replaced a moment ago; its successor must not miss the hook.
            RunningPlugin successor = registry.catalog().plugins().stream()
                    .filter(other -> other.id().equals(plugin.id()) && !other.equals(plugin))
                    .findFirst()
                    .orElseThrow(() -> new PluginFault(
                            plugin.id(),
                            PluginFault.CANCELLED,
                            call.name() + " was cancelled, because the plugin is gone"));
            return run(successor, call, hook);
        }
        long start = System.nanoTime();
        try {
            T result = invoke(plugin, call, hook);
            environment.events().hook(call.name(), plugin.id(), call.sessionId(), start, Events.OK);
            return result;
        } catch (PluginFault fault) {
            environment.events().hook(call.name(), plugin.id(), call.sessionId(), start, fault.code());
            throw fault;
        } finally {
            plugin.release();
        }
    }

    /** Runs a hook whose failure is reported and skipped. */
    <T> Optional<T> attempt(RunningPlugin plugin, Call call, Consumer<String> problems, Hook<T> hook) {
        try {
            return Optional.of(run(plugin, call, hook));
        } catch (PluginFault fault) {
            if (call.mustFinish() || !fault.code().equals(PluginFault.CANCELLED)) {
                problems.accept(fault.line());
            }
            return Optional.empty();
        }
    }

    <T> Optional<T> attempt(RunningPlugin plugin, Call call, Hook<T> hook) {
        return attempt(plugin, call, environment.problems(), hook);
    }

    /** Runs a hook that has no result in each of some plugins, and returns a line for each that failed. */
    List<String> each(List<RunningPlugin> plugins, Call call, BiConsumer<RunningPlugin, Deadline> hook) {
        List<String> failures = new ArrayList<>();
        for (RunningPlugin plugin : plugins) {
            attempt(plugin, call, environment.problems().andThen(failures::add), (current, deadline) -> {
                hook.accept(current, deadline);
                return true;
            });
        }
        return failures;
    }

    private static <T> T invoke(RunningPlugin plugin, Call call, Hook<T> hook) throws PluginFault {
        if (plugin.invoker().isStuckIn(call.name())) {
            throw new PluginFault(
                    plugin.id(),
                    PluginFault.TIMEOUT,
                    call.name() + " is skipped, because an earlier call of it has still not ended");
        }
        Deadline deadline = new Deadline(call.limit(), call.outer());
        PluginInvoker.Work<T> work =
                cancelled -> requireNonNull(hook.run(plugin, deadline), call.name() + " returned null");
        return call.mustFinish()
                ? plugin.invoker().invokeToEnd(call.name(), deadline, work)
                : plugin.invoker().invoke(call.name(), deadline, work);
    }
}
