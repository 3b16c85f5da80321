package dev.gearloop.host.internal.session;

import dev.gearloop.api.ContextItem;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Step;
import dev.gearloop.api.Turn;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.StepContext;
import dev.gearloop.host.ToolResult;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A session as the harness sees it. */
record OpenSession(SessionView view, int stepBudget, HookDispatcher hooks, ToolPipeline pipeline, Clock clock)
        implements HostSession {
    @Override
    public String id() {
        return view.id();
    }

    @Override
    public Retention retention() {
        return view.provenance().retention();
    }

    @Override
    public synchronized StepContext step(Step.Cause cause, @Nullable String prompt) {
        List<ContextItem> items = hooks.step(view.recorded(), cause, Optional.ofNullable(prompt), stepBudget);
        return () -> items;
    }

    @Override
    public synchronized void compacted() {
        view.contextRecord().clear();
    }

    @Override
    public ToolResult call(String tool, String argumentsJson, CallOptions options) {
        return pipeline.call(this, tool, argumentsJson, options);
    }

    @Override
    public void endTurn(String prompt, String reply) {
        Instant now = clock.instant();
        endTurn(new Turn(
                UUID.randomUUID().toString(),
                List.of(
                        new Turn.Message(Turn.Speaker.USER, prompt, now),
                        new Turn.Message(Turn.Speaker.ASSISTANT, reply, now))));
    }

    @Override
    public void endTurn(Turn turn) {
        endTurn(turn, Turn.Origin.of(turn, view.described()));
    }

    @Override
    public void endTurn(Turn turn, Turn.Origin origin) {
        hooks.turnEnd(view.recorded(), turn, view.isSubagent() ? Turn.Origin.SUBAGENT : origin);
    }
}
