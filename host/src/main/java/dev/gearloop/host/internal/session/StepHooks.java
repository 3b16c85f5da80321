package dev.gearloop.host.internal.session;

import dev.gearloop.api.ContextItem;
import dev.gearloop.api.Session;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.plugin.OptionalHook;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.host.internal.registry.PluginRegistry;
import dev.gearloop.host.internal.settings.KnownSecrets;
import dev.gearloop.support.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/**
 * Runs the plugins' {@code onStep}, and shares one budget among them. Each in turn may use what is left, less a share for
 * each that comes after it. What did not fit then gets whatever is over.
 */
public final class StepHooks {
    private static final int SEPARATOR_LENGTH = 2;
    // A larger share would mostly go unused, and earlier plugins fit their text to what they are told.
    private static final int MOST_SHARES = 4;
    private static final int MAX_REPORTS = 1_000;

    private record StepView(Session session, Step.Cause cause, Optional<String> prompt, int budget) implements Step {}

    private record Offer(String pluginId, ContextItem item, Optional<JsonNode> data) {
        int length() {
            return item.text().length();
        }
    }

    private final Set<String> reported = ConcurrentHashMap.newKeySet();

    private final PluginRegistry registry;
    private final HookRunner hooks;
    private final HostEnvironment environment;
    private final Duration limit;

    public StepHooks(PluginRegistry registry, HookRunner hooks, HostEnvironment environment, Duration limit) {
        this.registry = registry;
        this.hooks = hooks;
        this.environment = environment;
        this.limit = limit;
    }

    List<ContextItem> run(OpenSession session, Step.Cause cause, Optional<String> prompt, int budget) {
        ContextRecord record = session.contextRecord();
        List<RunningPlugin> plugins = registry.catalog().pluginsWith(OptionalHook.STEP);
        int share = budget / Math.max(MOST_SHARES, plugins.size());
        List<Offer> offers = new ArrayList<>();
        Set<Offer> taken = new HashSet<>();
        int left = budget;
        for (int index = 0; index < plugins.size(); index++) {
            int reserved = share * (plugins.size() - 1 - index);
            for (Offer offer : ask(plugins.get(index), session, cause, prompt, Math.max(0, left - reserved))) {
                if (!record.isRepeat(offer.pluginId(), offer.item()) && !offers.contains(offer)) {
                    offers.add(offer);
                    if (offer.length() <= left - reserved && taken.add(offer)) {
                        left -= offer.length() + SEPARATOR_LENGTH;
                    }
                }
            }
        }
        List<ContextItem> added = new ArrayList<>();
        for (Offer offer : offers) {
            if (offer.length() <= left && taken.add(offer)) {
                left -= offer.length() + SEPARATOR_LENGTH;
            }
            if (taken.contains(offer)) {
                record.add(
                        offer.pluginId(),
                        offer.item(),
                        offer.data(),
                        environment.clock().instant());
                added.add(offer.item());
            } else {
                reportLeftOut(offer, budget);
            }
        }
        if (!added.isEmpty()) {
            record.save();
        }
        return List.copyOf(added);
    }

    private List<Offer> ask(
            RunningPlugin plugin, OpenSession session, Step.Cause cause, Optional<String> prompt, int budget) {
        StepResult result = hooks.attempt(
                        plugin,
                        HookRunner.Call.of("onStep", limit).in(session.id()),
                        (current, deadline) -> current.plugin()
                                .onStep(new StepView(session.seenBy(current, deadline), cause, prompt, budget)))
                .orElse(StepResult.none());
        KnownSecrets secrets = environment.secrets();
        return result.items().stream()
                .map(item -> new Offer(
                        plugin.id(),
                        new ContextItem(item.key(), secrets.mask(plugin.id(), item.text())),
                        result.data(item).map(data -> secrets.mask(plugin.id(), data))))
                .toList();
    }

    // Once for each key: a plugin offers the same again at every step.
    private void reportLeftOut(Offer offer, int budget) {
        if (reported.size() < MAX_REPORTS
                && reported.add(offer.pluginId() + " " + offer.item().key())) {
            String line = "its context item '" + Texts.oneLine(offer.item().key(), 80) + "' has " + offer.length()
                    + " characters and is left out, because all plugins share " + budget
                    + " in a step. Keep within Step.budget()";
            environment.log(offer.pluginId()).log(System.Logger.Level.WARNING, line);
            environment.problems().accept("Plugin " + offer.pluginId() + ": " + line);
        }
    }
}
