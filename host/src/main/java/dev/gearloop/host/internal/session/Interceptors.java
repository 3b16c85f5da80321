package dev.gearloop.host.internal.session;

import dev.gearloop.api.Session;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolDecision;
import dev.gearloop.api.ToolEnd;
import dev.gearloop.api.ToolException;
import dev.gearloop.api.ToolOutcome;
import dev.gearloop.api.ToolUse;
import dev.gearloop.host.internal.invocation.Deadline;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.plugin.OptionalHook;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.host.internal.registry.Catalog;
import dev.gearloop.host.internal.settings.KnownSecrets;
import dev.gearloop.support.Json;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** Runs {@code beforeTool} and {@code afterTool}. Whatever goes wrong in one lets nothing through. */
public final class Interceptors {
    /** A call, apart from the plugin that looks at it. */
    record Subject(
            OpenSession session,
            ToolUse.Caller caller,
            String toolName,
            Optional<String> pluginId,
            Set<Tool.Trait> traits,
            Optional<Deadline> outer) {}

    /** Checks a value that a plugin has put in place of another, and returns what is wrong with it. It may add defaults. */
    interface Check {
        Optional<String> violations(JsonNode value);
    }

    private record UseView(Subject subject, Session session, JsonNode original) implements ToolUse {
        @Override
        public ToolUse.Caller caller() {
            return subject.caller();
        }

        @Override
        public String toolName() {
            return subject.toolName();
        }

        @Override
        public Optional<String> pluginId() {
            return subject.pluginId();
        }

        @Override
        public Set<Tool.Trait> traits() {
            return subject.traits();
        }

        @Override
        public JsonNode arguments() {
            return original.deepCopy();
        }
    }

    private record EndView(ToolUse use, ToolOutcome outcome) implements ToolEnd {}

    private final HookRunner hooks;
    private final KnownSecrets secrets;
    private final Duration limit;

    public Interceptors(HookRunner hooks, KnownSecrets secrets, Duration limit) {
        this.hooks = hooks;
        this.secrets = secrets;
        this.limit = limit;
    }

    /** Returns the plugins' joint decision. It has arguments only if they differ from the given ones. */
    ToolDecision before(Catalog catalog, Subject subject, JsonNode given, Check input) {
        if (catalog.obstacle().isPresent()) {
            return ToolDecision.deny("A plugin that checks every call does not run. "
                    + catalog.obstacle().get());
        }
        List<RunningPlugin> plugins = catalog.interceptors().stream()
                .filter(plugin -> plugin.has(OptionalHook.BEFORE_TOOL))
                .toList();
        Deque<RunningPlugin> toAsk = new ArrayDeque<>(plugins);
        Set<RunningPlugin> haveRewritten = new HashSet<>();
        Map<String, String> questions = new TreeMap<>();
        JsonNode arguments = given;
        while (!toAsk.isEmpty()) {
            RunningPlugin plugin = toAsk.pop();
            ToolDecision decision = decisionOf(plugin, subject, arguments);
            String reason = secrets.mask(plugin.id(), decision.reason());
            if (decision.kind() == ToolDecision.Kind.DENY) {
                return ToolDecision.deny(reason);
            }
            if (decision.kind() == ToolDecision.Kind.ASK) {
                questions.put(plugin.id(), reason);
            }
            JsonNode rewritten = decision.arguments().orElse(arguments);
            if (!rewritten.equals(arguments) && haveRewritten.add(plugin)) {
                Optional<String> violations = Json.loss(rewritten).or(() -> input.violations(rewritten));
                if (violations.isPresent()) {
                    return ToolDecision.deny("Plugin " + plugin.id() + " rewrote the arguments, and made them invalid: "
                            + secrets.mask(plugin.id(), violations.get()) + remedy(plugin));
                }
                arguments = rewritten;
                plugins.stream()
                        .filter(other -> !other.equals(plugin) && !toAsk.contains(other))
                        .toList()
                        .forEach(toAsk::add);
            }
        }
        ToolDecision joint =
                questions.isEmpty() ? ToolDecision.pass() : ToolDecision.ask(String.join("; ", questions.values()));
        return arguments.equals(given) ? joint : joint.withArguments(arguments);
    }

    ToolOutcome after(Catalog catalog, Subject subject, JsonNode arguments, ToolOutcome given, Check output) {
        ToolOutcome outcome = given;
        for (RunningPlugin plugin : catalog.interceptors()) {
            if (!plugin.has(OptionalHook.AFTER_TOOL)) {
                continue;
            }
            ToolOutcome before = outcome;
            try {
                outcome = hooks.run(
                        plugin,
                        call("afterTool", subject),
                        (current, deadline) -> current.plugin()
                                .afterTool(new EndView(
                                        new UseView(subject, subject.session().seenBy(current, deadline), arguments),
                                        before)));
            } catch (PluginFault fault) {
                boolean cancelled = fault.code().equals(PluginFault.CANCELLED);
                return withheld(
                        subject, cancelled ? fault.code() : "denied", fault.line() + (cancelled ? "" : remedy(plugin)));
            }
            if (!outcome.equals(before)) {
                Optional<String> violations = violationsOf(outcome, output);
                if (violations.isPresent()) {
                    return withheld(
                            subject,
                            "invalid_output",
                            "Plugin " + plugin.id() + " changed it, and made it invalid: "
                                    + secrets.mask(plugin.id(), violations.get()) + remedy(plugin));
                }
                outcome = outcome.mapStrings(text -> secrets.mask(plugin.id(), text));
            }
        }
        return outcome;
    }

    private ToolDecision decisionOf(RunningPlugin plugin, Subject subject, JsonNode arguments) {
        try {
            return hooks.run(
                    plugin,
                    call("beforeTool", subject),
                    (current, deadline) -> current.plugin()
                            .beforeTool(new UseView(subject, subject.session().seenBy(current, deadline), arguments)));
        } catch (PluginFault fault) {
            if (fault.code().equals(PluginFault.CANCELLED)) {
                throw new ToolException(fault.code(), subject.toolName() + " was cancelled", fault);
            }
            return ToolDecision.deny("The call could not be checked. " + fault.line() + remedy(plugin));
        }
    }

    private static Optional<String> violationsOf(ToolOutcome outcome, Check output) {
        if (!outcome.isSuccess()) {
            return Optional.empty();
        }
        JsonNode value = outcome.value();
        return Json.loss(value)
                .or(() -> Json.loss(outcome.presentation()))
                .or(() -> output.violations(value))
                .or(() -> Attachments.excessOf(outcome.attachments()));
    }

    private HookRunner.Call call(String hook, Subject subject) {
        return HookRunner.Call.of(hook, limit).in(subject.session().id()).inside(subject.outer());
    }

    private static ToolOutcome withheld(Subject subject, String code, String cause) {
        return ToolOutcome.failure(code, subject.toolName() + " ran, but its result is withheld. " + cause);
    }

    private static String remedy(RunningPlugin plugin) {
        return ". Fix that plugin, or remove " + plugin.spec().candidate().origin();
    }
}
