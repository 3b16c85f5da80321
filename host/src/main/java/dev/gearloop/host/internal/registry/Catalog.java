package dev.gearloop.host.internal.registry;

import dev.gearloop.host.PluginStatus;
import dev.gearloop.host.internal.plugin.BoundTool;
import dev.gearloop.host.internal.plugin.OptionalHook;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.support.SafeNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What runs at one moment.
 *
 * @param plugins in the order in which hooks run
 * @param tools by name, in the order in which models see them
 * @param interceptors the plugins that have a hook around tools
 * @param obstacle why no tool may run, if none may
 */
public record Catalog(
        List<RunningPlugin> plugins,
        Map<String, ProvidedTool> tools,
        List<PluginStatus> statuses,
        List<RunningPlugin> interceptors,
        Optional<String> obstacle) {
    static final Catalog EMPTY = new Catalog(List.of(), Map.of(), List.of(), List.of(), Optional.empty());

    /** A tool and the plugin that won its name. */
    public record ProvidedTool(RunningPlugin plugin, BoundTool<?, ?> tool) {}

    /**
     * Makes the catalog that follows this one. Tools that stay keep their places.
     *
     * @param byRank the running plugins; of two tools with one name, the earlier plugin's is offered
     * @param failures what is not running, and why
     */
    Catalog next(List<RunningPlugin> byRank, List<Status> failures, Optional<String> nextObstacle) {
        Map<String, ProvidedTool> winners = new HashMap<>();
        List<Status> remaining = new ArrayList<>(failures);
        List<PluginStatus> statuses = new ArrayList<>();
        for (RunningPlugin plugin : byRank) {
            List<String> errors = takeFailedReplacements(plugin, remaining);
            errors.addAll(plugin.tools().problems());
            for (BoundTool<?, ?> tool : plugin.tools().tools()) {
                ProvidedTool winner = winners.putIfAbsent(tool.name(), new ProvidedTool(plugin, tool));
                if (winner != null) {
                    errors.add("The tool " + tool.name() + " of " + describe(plugin) + " is left out, because "
                            + describe(winner.plugin()) + " has one of that name");
                }
            }
            statuses.add(Status.active(plugin, errors));
        }
        statuses.addAll(remaining);
        statuses.sort(Comparator.comparing(PluginStatus::id));

        List<RunningPlugin> byId =
                byRank.stream().sorted(Comparator.comparing(RunningPlugin::id)).toList();
        Map<String, ProvidedTool> ordered = new LinkedHashMap<>();
        Stream.concat(
                        tools.keySet().stream(),
                        byId.stream()
                                .flatMap(plugin -> plugin.tools().tools().stream())
                                .map(BoundTool::name))
                .filter(winners::containsKey)
                .forEach(name -> ordered.put(name, winners.get(name)));
        return new Catalog(
                byId,
                ordered,
                List.copyOf(statuses),
                byId.stream().filter(RunningPlugin::intercepts).toList(),
                nextObstacle);
    }

    public List<RunningPlugin> pluginsWith(OptionalHook hook) {
        return plugins.stream().filter(plugin -> plugin.has(hook)).toList();
    }

    /** Returns whether no plugin has, or should have, a say in calls. */
    public boolean isUnguarded() {
        return interceptors.isEmpty() && obstacle.isEmpty();
    }

    private static List<String> takeFailedReplacements(RunningPlugin plugin, List<Status> failures) {
        Optional<Path> jar = plugin.spec().candidate().path();
        List<Status> own = failures.stream()
                .filter(failure -> failure.jar().equals(jar)
                        && (failure.id().equals(plugin.id()) || !SafeNames.isValid(failure.id())))
                .toList();
        failures.removeAll(own);
        return own.stream()
                .map(failure -> failure.error().orElseThrow() + ". The earlier instance keeps running")
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static String describe(RunningPlugin plugin) {
        return plugin.id() + " (" + plugin.spec().candidate().origin() + ")";
    }
}
