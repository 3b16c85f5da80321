package dev.gearloop.guard;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.ToolDecision;
import dev.gearloop.api.ToolUse;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Applies the rules to every call. A rule that denies outranks one that asks, whatever their order. */
final class GuardPlugin implements Plugin {
    private static final Duration CHECK_LIMIT = Duration.ofSeconds(2);

    private record CompiledRule(String position, Rule rule, CallPattern pattern) {}

    private final List<CompiledRule> strictestFirst;
    private final System.Logger log;

    GuardPlugin(List<Rule> rules, System.Logger log) {
        this.log = log;
        strictestFirst = IntStream.range(0, rules.size())
                .mapToObj(index -> compile(index, rules.get(index)))
                .sorted(Comparator.comparing(compiled -> compiled.rule().action()))
                .toList();
    }

    @Override
    public ToolDecision beforeTool(ToolUse use) {
        ArgumentTexts texts = new ArgumentTexts(use::arguments, CHECK_LIMIT);
        for (CompiledRule compiled : strictestFirst) {
            try {
                if (compiled.pattern().matches(use.toolName(), texts)) {
                    return logged(use, compiled, decisionOf(compiled));
                }
            } catch (ArgumentTexts.OutOfTime e) {
                return logged(
                        use,
                        compiled,
                        ToolDecision.deny("The arguments are too long to check against " + compiled.position()
                                + " in 2 seconds. Send less at once"));
            }
        }
        return ToolDecision.pass();
    }

    private static CompiledRule compile(int index, Rule rule) {
        return new CompiledRule("guard.rules[" + index + "]", rule, CallPattern.of(rule.tool(), rule.arguments()));
    }

    private static ToolDecision decisionOf(CompiledRule compiled) {
        String reason = Optional.ofNullable(compiled.rule().reason())
                .filter(text -> !text.isBlank())
                .orElse("The user's rule " + compiled.position() + " applies to this call");
        return compiled.rule().action() == Rule.Action.DENY ? ToolDecision.deny(reason) : ToolDecision.ask(reason);
    }

    // Without the arguments, which may be a private session's.
    private ToolDecision logged(ToolUse use, CompiledRule compiled, ToolDecision decision) {
        log.log(
                System.Logger.Level.INFO,
                decision.kind().name().toLowerCase(Locale.ROOT) + " " + use.toolName() + " in session "
                        + use.session().id() + " by " + compiled.position() + ": " + decision.reason());
        return decision;
    }
}
