package dev.gearloop.host.internal.session;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.ContextItem;
import dev.gearloop.api.Erasure;
import dev.gearloop.api.HealthCheck;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Session;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.Turn;
import dev.gearloop.api.TurnEnd;
import dev.gearloop.host.HealthFinding;
import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.host.internal.registry.Catalog;
import dev.gearloop.host.internal.registry.PluginRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Runs each hook across the plugins. One that fails is reported and skipped. */
public final class HookDispatcher {
    private static final Duration TICK_LIMIT = Duration.ofMinutes(10);
    private static final Duration HEALTH_LIMIT = Duration.ofMinutes(2);
    private static final int SEPARATOR_LENGTH = 2;

    private record StepView(Session session, Step.Cause cause, Optional<String> prompt, int budget) implements Step {}

    private record TurnEndView(Session session, Turn turn, Turn.Origin origin) implements TurnEnd {}

    private record Finding(String pluginId, HealthCheck.Severity severity, String text) implements HealthFinding {}

    private record ErasureView(String workspaceKey, Set<String> sessionIds, List<String> outOfReach)
            implements Erasure {
        @Override
        public void cannotReach(String copy) {
            outOfReach.add(copy);
        }
    }

    private interface Hook {
        void run(RunningPlugin plugin, BooleanSupplier cancelled);
    }

    private final PluginRegistry registry;
    private final HostEnvironment environment;
    private final Duration stepLimit;
    private final Duration turnEndLimit;
    private final Object ticking = new Object();

    public HookDispatcher(
            PluginRegistry registry, HostEnvironment environment, Duration stepLimit, Duration turnEndLimit) {
        this.registry = registry;
        this.environment = environment;
        this.stepLimit = stepLimit;
        this.turnEndLimit = turnEndLimit;
    }

    List<ContextItem> step(SessionView session, Step.Cause cause, Optional<String> prompt, int budget) {
        ContextRecord record = session.contextRecord();
        List<ContextItem> added = new ArrayList<>();
        int left = budget;
        for (RunningPlugin plugin : registry.catalog().plugins()) {
            StepResult offer = offerOf(plugin, session, cause, prompt, Math.max(0, left));
            for (ContextItem offered : offer.items()) {
                ContextItem item =
                        new ContextItem(offered.key(), environment.secrets().mask(plugin.id(), offered.text()));
                if (item.text().length() <= left && !record.isRepeat(plugin.id(), item)) {
                    record.add(
                            plugin.id(),
                            item,
                            offer.data(offered)
                                    .map(data -> environment.secrets().mask(plugin.id(), data)),
                            environment.clock().instant());
                    added.add(item);
                    left -= item.text().length() + SEPARATOR_LENGTH;
                }
            }
        }
        if (!added.isEmpty()) {
            record.save();
        }
        return List.copyOf(added);
    }

    void turnEnd(SessionView session, Turn turn, Turn.Origin origin) {
        each(
                "onTurnEnd",
                turnEndLimit,
                (plugin, cancelled) ->
                        plugin.plugin().onTurnEnd(new TurnEndView(session.seenBy(plugin), turn, origin)));
    }

    /** Returns the strictest answer of the plugins that have rules. No answer is the strictest of all. */
    Retention retention(Provenance provenance) {
        Retention strictest = Retention.SYNCED;
        for (RunningPlugin plugin : registry.catalog().plugins()) {
            if (plugin.spec().candidate().hasRetentionRules()) {
                Optional<Retention> answer = invoke(
                        plugin,
                        "retention",
                        stepLimit,
                        environment.problems(),
                        (current, cancelled) ->
                                requireNonNull(current.plugin().retention(provenance), "retention returned null"));
                strictest = strictest.stricter(answer.orElse(Retention.NONE));
            }
        }
        return strictest;
    }

    public void scheduleChange(List<String> taskIds) {
        each(
                "onScheduleChange",
                turnEndLimit,
                (plugin, cancelled) -> plugin.plugin().onScheduleChange(() -> taskIds));
    }

    public List<String> tick() {
        synchronized (ticking) {
            return each(
                    "onIdleTick",
                    TICK_LIMIT,
                    (plugin, cancelled) -> plugin.plugin().onIdleTick(cancelled::getAsBoolean));
        }
    }

    public List<HealthFinding> checkHealth() {
        List<HealthFinding> findings = new CopyOnWriteArrayList<>();
        for (RunningPlugin plugin : registry.catalog().plugins()) {
            HealthCheck check = (severity, text) -> findings.add(
                    new Finding(plugin.id(), severity, environment.secrets().mask(plugin.id(), text)));
            Consumer<String> failure = line -> check.report(HealthCheck.Severity.FAILURE, line);
            invoke(plugin, "onHealthCheck", HEALTH_LIMIT, failure, (current, cancelled) -> {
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
        List<String> failures = new ArrayList<>();
        int done = 0;
        for (RunningPlugin plugin : catalog.plugins()) {
            Optional<Boolean> finished = invoke(plugin, "onErase", TICK_LIMIT, failures::add, (current, cancelled) -> {
                current.plugin().onErase(erasure);
                return true;
            });
            done += finished.isPresent() ? 1 : 0;
        }
        if (registry.isClosed() || done + failures.size() < catalog.plugins().size()) {
            failures.add("It was cancelled, or the host is closed");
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

    private StepResult offerOf(
            RunningPlugin plugin, SessionView session, Step.Cause cause, Optional<String> prompt, int budget) {
        return invoke(plugin, "onStep", stepLimit, environment.problems(), (current, cancelled) -> {
                    Step step = new StepView(session.seenBy(current), cause, prompt, budget);
                    return requireNonNull(current.plugin().onStep(step), "onStep returned null");
                })
                .orElse(StepResult.none());
    }

    private List<String> each(String name, Duration limit, Hook hook) {
        List<String> failures = new ArrayList<>();
        for (RunningPlugin plugin : registry.catalog().plugins()) {
            invoke(plugin, name, limit, environment.problems().andThen(failures::add), (current, cancelled) -> {
                hook.run(current, cancelled);
                return true;
            });
        }
        return failures;
    }

    private <T> Optional<T> invoke(
            RunningPlugin plugin,
            String name,
            Duration limit,
            Consumer<String> problems,
            BiFunction<RunningPlugin, BooleanSupplier, T> hook) {
        if (!plugin.retain()) {
            // It was replaced a moment ago; its successor must not miss the hook.
            return registry.catalog().plugins().stream()
                    .filter(successor -> successor.id().equals(plugin.id()) && !successor.equals(plugin))
                    .findFirst()
                    .flatMap(successor -> invoke(successor, name, limit, problems, hook));
        }
        try {
            if (plugin.invoker().isStuckIn(name)) {
                problems.accept("Plugin " + plugin.id() + ": " + name
                        + " is skipped, because an earlier call of it has still not ended");
                return Optional.empty();
            }
            return Optional.of(plugin.invoker().invoke(name, limit, cancelled -> hook.apply(plugin, cancelled)));
        } catch (PluginFault fault) {
            if (!fault.code().equals(PluginFault.CANCELLED)) {
                problems.accept(fault.line());
            }
            return Optional.empty();
        } finally {
            plugin.release();
        }
    }
}
