package dev.gearloop.core.conversation;

import dev.gearloop.core.history.Delivery;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.SessionFolder;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.scheduler.internal.DueRun;
import dev.gearloop.scheduler.internal.RunOutcome;
import dev.gearloop.scheduler.internal.TaskOwner;
import dev.gearloop.scheduler.internal.TaskSessions;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Delivers the scheduler's prompts into this harness's conversations. */
public record ScheduledTurns(SessionFolder sessions, Conversations conversations, BooleanSupplier canAnswer)
        implements TaskSessions {
    @Override
    public void save(TaskOwner owner) throws IOException {
        sessions.log(owner.id()).create(header(owner));
    }

    @Override
    public boolean canDeliver() {
        return canAnswer.getAsBoolean();
    }

    @Override
    public CompletableFuture<RunOutcome> deliver(DueRun run) throws IOException {
        TaskOwner owner = run.owner();
        return conversations
                .open(header(owner))
                .send(Message.Role.SCHEDULER, run.prompt(), owner.workingDirectory())
                .thenApply(ScheduledTurns::outcomeOf);
    }

    public static RunOutcome outcomeOf(Conversation.Outcome outcome) {
        return new RunOutcome(kind(outcome), outcome.text());
    }

    private static RunOutcome.Kind kind(Conversation.Outcome outcome) {
        if (outcome.replied()) {
            return RunOutcome.Kind.REPLIED;
        }
        boolean neverArrived = outcome.delivery() == Delivery.NOT_SENT || outcome.delivery() == Delivery.REFUSED;
        return neverArrived ? RunOutcome.Kind.NEVER_ARRIVED : RunOutcome.Kind.FAILED;
    }

    private static SessionHeader header(TaskOwner owner) {
        return new SessionHeader(owner.id(), owner.workingDirectory(), owner.subagent(), owner.confinedTo());
    }
}
