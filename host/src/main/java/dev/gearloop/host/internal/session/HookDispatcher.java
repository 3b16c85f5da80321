package dev.gearloop.host.internal.session;

import dev.gearloop.api.Erasure;
import dev.gearloop.api.HealthCheck;
import dev.gearloop.api.IdleTick;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Session;
import dev.gearloop.api.Turn;
import dev.gearloop.api.TurnEnd;
import dev.gearloop.host.HealthFinding;
import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.invocation.Deadline;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.host.internal.registry.Catalog;
import dev.gearloop.host.internal.registry.PluginRegistry;
import dev.gearloop.host.internal.settings.SettingsResolver;
import dev.gearloop.host.spi.SharedState;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Runs the hooks that concern no tool call and no step, across the plugins. */
public final class HookDispatcher {
    private static final Duration LONG_LIMIT = Duration.ofMinutes(10);
    private static final Duration HEALTH_LIMIT = Duration.ofMinutes(2);

    private record TurnEndView(Session session, Turn turn, Turn.Origin origin) implements TurnEnd {}

    private record TickView(Deadline deadline, AtomicBoolean again) implements IdleTick {
        @Override
        public boolean isCancelled() {
            return deadline.isCancelled();
        }

        @Override
        public void requestAnother() {
            again.set(true);
        }
    }

    private record Finding(String pluginId, HealthCheck.Severity severity, String text) implements HealthFinding {}

    private record ErasureView(String workspaceKey, Set<String> sessionIds, List<String> outOfReach)
            implements Erasure {
        @Override
        public void cannotReach(String copy) {
            outOfReach.add(copy);
        }
    }

    private final Object ticking = new Object();

    private final PluginRegistry registry;
    private final HookRunner hooks;
    private final HostEnvironment environment;
    private final Duration stepLimit;
    private final Duration turnEndLimit;

    public HookDispatcher(
            PluginRegistry registry,
            HookRunner hooks,
            HostEnvironment environment,
            Duration stepLimit,
            Duration turnEndLimit) {
        this.registry = registry;
        this.hooks = hooks;
        this.environment = environment;
        this.stepLimit = stepLimit;
        this.turnEndLimit = turnEndLimit;
    }

    // A harness cancels a call by an interrupt, and then ends the turn on the same thread.
    void turnEnd(OpenSession session, Turn turn, Turn.Origin origin) {
        each(
                HookRunner.Call.of("onTurnEnd", turnEndLimit).in(session.id()).despiteInterrupts(),
                (plugin, deadline) ->
                        plugin.plugin().onTurnEnd(new TurnEndView(session.seenBy(plugin, deadline), turn, origin)));
    }

    void sessionEnd(OpenSession session) {
        each(
                HookRunner.Call.of("onSessionEnd", turnEndLimit)
                        .in(session.id())
                        .despiteInterrupts(),
                (plugin, deadline) -> plugin.plugin().onSessionEnd(() -> session.seenBy(plugin, deadline)));
    }

    /** Returns the strictest answer of the plugins that have rules. No answer is the strictest of all. */
    Retention retention(Provenance provenance) {
        HookRunner.Call call = HookRunner.Call.of("retention", stepLimit).despiteInterrupts();
        Retention strictest = Retention.SYNCED;
        for (RunningPlugin plugin : registry.catalog().plugins()) {
            if (plugin.spec().candidate().hasRetentionRules()) {
                strictest = strictest.stricter(hooks.attempt(
                                plugin,
                                call,
                                (current, deadline) -> current.plugin().retention(provenance))
                        .orElse(Retention.NONE));
            }
        }
        return strictest;
    }

    public void scheduleChange(List<String> taskIds) {
        each(
                HookRunner.Call.of("onScheduleChange", turnEndLimit),
                (plugin, deadline) -> plugin.plugin().onScheduleChange(() -> taskIds));
    }

    public List<String> tick() {
        synchronized (ticking) {
            Set<String> failures = new LinkedHashSet<>();
            AtomicBoolean again = new AtomicBoolean(true);
            while (again.getAndSet(false) && !Thread.currentThread().isInterrupted()) {
                failures.addAll(each(
                        HookRunner.Call.of("onIdleTick", LONG_LIMIT),
                        (plugin, deadline) -> plugin.plugin().onIdleTick(new TickView(deadline, again))));
            }
            return List.copyOf(failures);
        }
    }

    public List<HealthFinding> checkHealth() {
        List<HealthFinding> findings = new CopyOnWriteArrayList<>();
        environment.shared().map(HookDispatcher::checkDatabase).ifPresent(findings::add);
        for (RunningPlugin plugin : registry.catalog().plugins()) {
            HealthCheck check = (severity, text) -> findings.add(
                    new Finding(plugin.id(), severity, environment.secrets().mask(plugin.id(), text)));
            Consumer<String> failure = line -> check.report(HealthCheck.Severity.FAILURE, line);
            hooks.attempt(plugin, HookRunner.Call.of("onHealthCheck", HEALTH_LIMIT), failure, (current, deadline) -> {
                current.plugin().onHealthCheck(check);
                return true;
            });
        }
        return List.copyOf(findings);
    }

    /** Returns what the plugins cannot reach, and throws unless every one of them has done its part. */
    List<String> erase(String workspaceKey, Set<String> sessionIds) {
        ErasureView erasure = new ErasureView(workspaceKey, Set.copyOf(sessionIds), new CopyOnWriteArrayList<>());
        Catalog catalog = registry.catalog();
        List<String> failures = new ArrayList<>(registry.isClosed() ? List.of("The host is closed") : List.of());
        for (RunningPlugin plugin : catalog.plugins()) {
            try {
                hooks.run(plugin, HookRunner.Call.of("onErase", LONG_LIMIT), (current, deadline) -> {
                    current.plugin().onErase(erasure);
                    return true;
                });
            } catch (PluginFault fault) {
                failures.add(fault.line());
            }
        }
        catalog.statuses().stream()
                .filter(status -> catalog.plugins().stream()
                        .noneMatch(plugin -> plugin.id().equals(status.id())))
                .forEach(status -> failures.add(status.id() + " does not run, so what it holds stays"));
        if (!failures.isEmpty()) {
            throw new HostException("The erasure is not complete. " + String.join(". ", failures));
        }
        return List.copyOf(erasure.outOfReach());
    }

    private static Finding checkDatabase(SharedState shared) {
        try {
            shared.check();
            return new Finding(SettingsResolver.HOST, HealthCheck.Severity.OK, "The database answers");
        } catch (IOException e) {
            return new Finding(SettingsResolver.HOST, HealthCheck.Severity.FAILURE, Failures.explain(e));
        }
    }

    private List<String> each(HookRunner.Call call, BiConsumer<RunningPlugin, Deadline> hook) {
        return hooks.each(registry.catalog().plugins(), call, hook);
    }
}
