package dev.gearloop.host.internal.session;

import dev.gearloop.api.ContextItem;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Step;
import dev.gearloop.api.ToolDecision;
import dev.gearloop.api.ToolOutcome;
import dev.gearloop.api.Turn;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.StepContext;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import dev.gearloop.host.internal.invocation.Deadline;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A session as the harness sees it.
 *
 * @param described what the harness said of it, before any rule was asked
 * @param history says whether some text is still in the conversation
 */
record OpenSession(
        String id,
        Provenance described,
        Optional<String> harness,
        boolean acceptsDeliveries,
        ContextRecord contextRecord,
        int stepBudget,
        Predicate<String> history,
        SessionParts parts)
        implements HostSession {
    @Override
    public Retention retention() {
        return parts.records().applyRules(described).retention();
    }

    @Override
    public List<ToolDescriptor> allTools() {
        return parts.directory().offeredTo(this);
    }

    @Override
    public List<ToolDescriptor> everydayTools() {
        return parts.directory().everyday(this);
    }

    @Override
    public synchronized StepContext step(Step.Cause cause, @Nullable String prompt) {
        List<ContextItem> items = parts.records().changingContext(this, () -> {
            contextRecord.retain(history);
            return parts.steps()
                    .run(recorded(), cause, Optional.ofNullable(prompt).map(parts.secrets()::mask), stepBudget);
        });
        return () -> items;
    }

    @Override
    public synchronized void compacted() {
        parts.records().changingContext(this, () -> {
            contextRecord.clear();
            return this;
        });
    }

    @Override
    public ToolResult call(String tool, String argumentsJson, CallOptions options) {
        return parts.pipeline().call(this, tool, argumentsJson, options);
    }

    @Override
    public ToolDecision beforeOwnTool(String tool, String argumentsJson) {
        return parts.harnessTools().before(this, tool, argumentsJson);
    }

    @Override
    public ToolOutcome afterOwnTool(String tool, String argumentsJson, ToolOutcome outcome) {
        return parts.harnessTools().after(this, tool, argumentsJson, outcome);
    }

    @Override
    public void endTurn(String prompt, String reply) {
        Instant now = parts.clock().instant();
        endTurn(new Turn(
                UUID.randomUUID().toString(),
                List.of(
                        new Turn.Message(Turn.Speaker.USER, prompt, now),
                        new Turn.Message(Turn.Speaker.ASSISTANT, reply, now))));
    }

    @Override
    public void endTurn(Turn turn) {
        endTurn(turn, Turn.Origin.of(turn, described));
    }

    @Override
    public void endTurn(Turn turn, Turn.Origin origin) {
        List<Turn.Message> masked = turn.messages().stream()
                .map(message ->
                        new Turn.Message(message.speaker(), parts.secrets().mask(message.text()), message.at()))
                .toList();
        parts.hooks()
                .turnEnd(
                        recorded(),
                        new Turn(turn.id(), masked),
                        described.isSubagent() ? Turn.Origin.SUBAGENT : origin);
    }

    @Override
    public void end() {
        parts.hooks().sessionEnd(this);
    }

    /** Has the host record the session, before any plugin sees it act. */
    OpenSession recorded() {
        parts.records().record(id, described, contextRecord.file());
        return this;
    }

    SessionView seenBy(RunningPlugin plugin, Deadline deadline) {
        return new SessionView(this, plugin.id(), deadline);
    }
}
