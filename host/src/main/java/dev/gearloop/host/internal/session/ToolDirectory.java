package dev.gearloop.host.internal.session;

import dev.gearloop.api.Session;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.plugin.OptionalHook;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.host.internal.registry.Catalog;
import dev.gearloop.host.internal.registry.PluginRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds and lists tools, for the host or for one session. */
public final class ToolDirectory {
    private static final HookRunner.Call LOOKUP = HookRunner.Call.of("onToolLookup", Duration.ofSeconds(90));
    private static final HookRunner.Call AVAILABILITY = HookRunner.Call.of("availableTo", Duration.ofSeconds(5));

    private final PluginRegistry registry;
    private final HookRunner hooks;
    private final HostEnvironment environment;

    public ToolDirectory(PluginRegistry registry, HookRunner hooks, HostEnvironment environment) {
        this.registry = registry;
        this.hooks = hooks;
        this.environment = environment;
    }

    /** Returns the catalog, in which a tool is if any plugin can offer it. */
    public Catalog catalogFor(String name) {
        Catalog catalog = registry.catalogWithPresentTools();
        return catalog.tools().containsKey(name) ? catalog : lookUp(Optional.of(name));
    }

    public List<ToolDescriptor> all() {
        return described(lookUp(Optional.empty()).tools().values());
    }

    List<ToolDescriptor> everyday(OpenSession session) {
        return described(offeredTo(
                session,
                registry.catalogWithPresentTools().tools().values().stream()
                        .filter(provided -> provided.tool().isEveryday())
                        .toList()));
    }

    List<ToolDescriptor> offeredTo(OpenSession session) {
        return described(offeredTo(session, lookUp(Optional.empty()).tools().values()));
    }

    /** Asks each plugin once, however many of its tools depend on the session. */
    List<Catalog.ProvidedTool> offeredTo(OpenSession session, Collection<Catalog.ProvidedTool> tools) {
        Map<RunningPlugin, List<Catalog.ProvidedTool>> conditional = tools.stream()
                .filter(provided -> provided.tool().availability().isPresent())
                .collect(Collectors.groupingBy(Catalog.ProvidedTool::plugin));
        Set<Catalog.ProvidedTool> accepted = new HashSet<>();
        conditional.forEach((plugin, own) -> hooks.attempt(
                        plugin, AVAILABILITY.in(session.id()), (current, deadline) -> {
                            Session view = session.seenBy(current, deadline);
                            return own.stream()
                                    .filter(provided -> provided.tool()
                                            .availability()
                                            .orElseThrow()
                                            .test(view))
                                    .toList();
                        })
                .ifPresent(accepted::addAll));
        return tools.stream()
                .filter(provided -> provided.tool().availability().isEmpty() || accepted.contains(provided))
                .toList();
    }

    boolean isOfferedTo(OpenSession session, Catalog.ProvidedTool provided) {
        return provided.tool().availability().isEmpty()
                || !offeredTo(session, List.of(provided)).isEmpty();
    }

    private Catalog lookUp(Optional<String> name) {
        hooks.each(
                registry.catalog().pluginsWith(OptionalHook.TOOL_LOOKUP),
                LOOKUP,
                (plugin, deadline) -> plugin.plugin().onToolLookup(() -> name));
        return registry.catalogWithPresentTools();
    }

    /** Returns the tools whose schemas can be derived, and reports the others. */
    private List<ToolDescriptor> described(Collection<Catalog.ProvidedTool> tools) {
        List<ToolDescriptor> usable = new ArrayList<>();
        for (Catalog.ProvidedTool provided : tools) {
            provided.tool()
                    .schemaProblem()
                    .ifPresentOrElse(
                            problem -> environment
                                    .problems()
                                    .accept("Plugin " + provided.plugin().id() + ": " + problem),
                            () -> usable.add(provided.tool()));
        }
        return List.copyOf(usable);
    }
}
