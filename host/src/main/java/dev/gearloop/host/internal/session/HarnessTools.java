package dev.gearloop.host.internal.session;

import dev.gearloop.api.ToolDecision;
import dev.gearloop.api.ToolException;
import dev.gearloop.api.ToolOutcome;
import dev.gearloop.api.ToolUse;
import dev.gearloop.host.internal.registry.Catalog;
import dev.gearloop.host.internal.registry.PluginRegistry;
import java.util.Optional;
import java.util.Set;

/** Shows the plugins the calls of tools that the harness runs itself. The host knows no schema of those. */
public final class HarnessTools {
    private static final Interceptors.Check ANYTHING = value -> Optional.empty();

    private final PluginRegistry registry;
    private final Interceptors interceptors;

    public HarnessTools(PluginRegistry registry, Interceptors interceptors) {
        this.registry = registry;
        this.interceptors = interceptors;
    }

    ToolDecision before(OpenSession session, String name, String argumentsJson) {
        Catalog catalog = registry.catalog();
        try {
            return catalog.isUnguarded()
                    ? ToolDecision.pass()
                    : interceptors.before(
                            catalog, subject(session, name), ToolArguments.parse(name, argumentsJson), ANYTHING);
        } catch (ToolException refusal) {
            return ToolDecision.deny(refusal.getMessage());
        }
    }

    ToolOutcome after(OpenSession session, String name, String argumentsJson, ToolOutcome outcome) {
        Catalog catalog = registry.catalog();
        if (catalog.obstacle().isPresent()) {
            return ToolOutcome.failure(
                    "denied",
                    name + " ran, but its result is withheld. "
                            + catalog.obstacle().get());
        }
        try {
            return catalog.isUnguarded()
                    ? outcome
                    : interceptors.after(
                            catalog,
                            subject(session, name),
                            ToolArguments.parse(name, argumentsJson),
                            outcome,
                            ANYTHING);
        } catch (ToolException refusal) {
            return ToolOutcome.failure(refusal.code(), refusal.getMessage());
        }
    }

    private static Interceptors.Subject subject(OpenSession session, String name) {
        return new Interceptors.Subject(
                session.recorded(), ToolUse.Caller.MODEL, name, Optional.empty(), Set.of(), Optional.empty());
    }
}
