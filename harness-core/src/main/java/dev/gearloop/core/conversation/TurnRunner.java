package dev.gearloop.core.conversation;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.Step;
import dev.gearloop.core.history.Delivery;
import dev.gearloop.core.history.History;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.history.ToolRequest;
import dev.gearloop.core.history.TurnMark;
import dev.gearloop.host.HostException;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.PathLocks;
import dev.gearloop.host.StepContext;
import dev.gearloop.host.ToolResult;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/** Runs a session's turns, one at a time across processes. However a turn ends, the session's file stays usable. */
record TurnRunner(
        ConversationServices services, SessionHeader header, Transcript transcript, Predicate<String> runsHere) {
    TurnRunner in(Path workingDirectory) {
        return new TurnRunner(services, header.in(workingDirectory), transcript, runsHere);
    }

    Conversation.Outcome run(ActiveTurn turn, Optional<Message> prompt) {
        try (PathLock ignored = PathLocks.acquire(lockPath())) {
            transcript.refresh();
            recoverAbandonedTurns();
            if (prompt.isPresent()) {
                turn.delivery(Delivery.PENDING);
                transcript.save(prompt.get());
            }
            for (String report : turn.takeReports()) {
                transcript.save(message(turn.id(), Message.Role.REPORT, report));
            }
            if (turn.isCancelled()) {
                throw new InterruptedException();
            }
            AgentLoop loop = new AgentLoop(services, transcript, session(), header.workingDirectory(), turn);
            return turn.replied(prompt.isPresent() ? loop.answer(prompt.get()) : loop.resume());
        } catch (InterruptedException | InterruptedIOException e) {
            return turn.failed("Cancelled");
        } catch (IOException | HostException e) {
            return turn.failed(String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            return turn.failed("The turn failed: " + e);
        }
    }

    /** Runs the step with which a session opens, unless a turn is under way. */
    void start() throws IOException {
        if (transcript.turns().stream().anyMatch(turn -> turn.phase().isPresent())) {
            return;
        }
        try (PathLock ignored = PathLocks.acquire(lockPath())) {
            StepContext context = session().stepWithoutPrompt(Step.Cause.START);
            if (!context.items().isEmpty()) {
                transcript.save(message(UUID.randomUUID().toString(), Message.Role.CONTEXT, context.text()));
            }
        }
    }

    /** Ends the turns of processes that were killed. */
    void recoverAbandonedTurns() throws IOException {
        if (abandoned().isEmpty()) {
            return;
        }
        try (PathLock ignored = PathLocks.acquire(lockPath())) {
            transcript.refresh();
            for (TurnMark mark : abandoned()) {
                notice(mark.turnId(), "The program stopped before this turn ended");
                end(mark.turnId(), mark.delivery());
            }
        }
    }

    void notice(String turnId, String text) {
        Message notice = message(turnId, Message.Role.NOTICE, text);
        try {
            transcript.save(notice);
        } catch (IOException e) {
            transcript.preview(notice);
        }
    }

    void end(String turnId, Delivery delivery) {
        try {
            ToolResult unknown = new ToolResult.Failure(
                    "interrupted", "The program stopped during this call, which may or may not have taken effect");
            for (ToolRequest call : transcript.read(history -> history.unanswered(turnId))) {
                transcript.save(message(turnId, Message.Role.TOOL, "").withResult(call, unknown));
            }
            // The user was told that it will not be sent again, and a plugin that kept it would send it.
            if (!delivery.abandoned().isWithheld()) {
                // The mark comes after the hooks, so that a crash in them leaves a turn to recover.
                services.sessions()
                        .whileEnding(turnId, () -> session().endTurn(transcript.read(history -> history.turn(turnId))));
            }
            transcript.save(TurnMark.ended(turnId, delivery.abandoned()));
        } catch (IOException | HostException e) {
            services.problems()
                    .accept("Cannot save the end of a turn in session " + header.id() + ": " + e.getMessage());
            transcript.showEnded(turnId, delivery.abandoned());
        }
    }

    void endSession() {
        header.describeTo(services.host()).open().end();
    }

    // Opened afresh each time, because another process may have added context.
    HostSession session() {
        HostSession.Builder session = header.describeTo(services.host())
                .harness("gearloop")
                .contextRecord(services.sessions().contextRecord(header.id()));
        return (header.subagent() ? session : session.acceptingDeliveries()).open();
    }

    private List<TurnMark> abandoned() {
        return transcript.read(History::marks).stream()
                .filter(mark -> mark.owner() != null
                        && !runsHere.test(mark.turnId())
                        && !mark.owner().runsElsewhere())
                .toList();
    }

    private Path lockPath() {
        return services.sessions().contextRecord(header.id());
    }

    private Message message(String turnId, Message.Role role, String text) {
        return Message.of(turnId, role, text, services.clock().instant());
    }
}
