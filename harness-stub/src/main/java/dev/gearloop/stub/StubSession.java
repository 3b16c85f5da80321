package dev.gearloop.stub;

import dev.gearloop.api.Attachment;
import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.Step;
import dev.gearloop.api.ToolDecision;
import dev.gearloop.api.ToolOutcome;
import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.view.MessageView;
import dev.gearloop.core.view.TurnView;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A session of a {@link StubHarness}. It stays valid across restarts. */
public final class StubSession {
    private static final long WAIT_LIMIT_SECONDS = 60;

    private final StubHarness stub;
    private final SessionHeader header;

    StubSession(StubHarness stub, SessionHeader header) {
        this.stub = stub;
        this.header = header;
    }

    public String id() {
        return header.id();
    }

    /**
     * Returns the names of the tools that a model is offered in this session.
     *
     * @since 0.2.0
     */
    public List<String> tools() {
        return hosted().tools().stream().map(ToolDescriptor::name).toList();
    }

    /** Calls a tool as a person does. The arguments are JSON text, a map or a record. */
    public ToolResult call(String tool, Object arguments) {
        return afterNotifications(hosted().call(tool, json(arguments), CallOptions.byUser()));
    }

    /** Calls a tool as a model does, so that it may need approval. */
    public ToolResult callAsModel(String tool, Object arguments) {
        return afterNotifications(hosted().call(tool, json(arguments)));
    }

    /** Calls a tool and returns its output, failing the test if the call fails. */
    public JsonNode value(String tool, Object arguments) {
        return success(tool, call(tool, arguments)).value();
    }

    /**
     * Calls a tool as a person does, and returns the images and files of its result, failing the test if the call fails.
     *
     * @since 0.2.0
     */
    public List<Attachment> attachments(String tool, Object arguments) {
        List<Attachment> attachments = new ArrayList<>();
        success(
                tool,
                afterNotifications(hosted().call(
                                tool, json(arguments), CallOptions.byUser().onAttachment(attachments::add))));
        return attachments;
    }

    /**
     * Runs a prompt tool as its slash command does: its text starts a turn, as in {@link #say}.
     *
     * @since 0.2.0
     */
    public String command(String tool, Object arguments) {
        if (stub.host().tool(tool).filter(ToolDescriptor::isPrompt).isEmpty()) {
            throw new AssertionError(tool + " is no prompt tool");
        }
        return say(success(tool, call(tool, arguments)).text());
    }

    /**
     * Asks the plugins about a call of a tool that another harness runs itself, such as its shell.
     *
     * @since 0.2.0
     */
    public ToolDecision beforeOwnTool(String tool, Object arguments) {
        return hosted().beforeOwnTool(tool, json(arguments));
    }

    /**
     * Shows the plugins how such a tool ended, and returns what they make of it.
     *
     * @since 0.2.0
     */
    public ToolOutcome afterOwnTool(String tool, Object arguments, ToolOutcome outcome) {
        return hosted().afterOwnTool(tool, json(arguments), outcome);
    }

    /** Runs the step with which a session opens, and returns the added text. A failing hook fails the test. */
    public String start() {
        return step(Step.Cause.START, /* prompt= */ null);
    }

    /** Runs the step for a user's prompt, and returns the added text. A failing hook fails the test. */
    public String step(String prompt) {
        return step(Step.Cause.PROMPT, prompt);
    }

    /** Runs the turn-end hooks alone. A failing hook fails the test. */
    public void endTurn(String prompt, String reply) {
        stub.withoutProblems(() -> {
            hosted().endTurn(prompt, reply);
            return reply;
        });
    }

    /** Says that the history was compacted, so that plugins may add their context again. */
    public void compacted() {
        hosted().compacted();
    }

    /** Runs a whole turn with the {@link StubHarness#model}, and returns its first reply. No reply fails the test. */
    public String say(String prompt) {
        Conversation.Outcome outcome = afterNotifications(
                conversation().send(Message.Role.USER, prompt).join());
        if (!outcome.replied()) {
            throw new AssertionError("The turn had no reply: " + outcome.text());
        }
        return outcome.text();
    }

    /** Returns the labels of the {@link BackgroundWork} that this session's turns wait for. */
    public List<String> waitingFor() {
        return turns().stream()
                .map(TurnView::status)
                .filter(Objects::nonNull)
                .flatMap(status -> status.waitingFor().stream())
                .toList();
    }

    /** Waits until background work has ended and the model has answered it. */
    public void awaitIdle() {
        long start = System.nanoTime();
        while (conversation().hasActiveTurn()) {
            if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(WAIT_LIMIT_SECONDS)) {
                throw new AssertionError("After a minute the session still waits for " + waitingFor());
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
        }
    }

    /** Cancels the active turn and its background work, as Ctrl-C does. */
    public void cancel() {
        conversation().cancel();
        awaitIdle();
    }

    /** Returns the replies of each turn that has any. */
    public List<List<String>> replies() {
        return turns().stream()
                .map(TurnView::replies)
                .filter(replies -> !replies.isEmpty())
                .toList();
    }

    /** Returns the prompts that the scheduler delivered. */
    public List<String> deliveries() {
        return turns().stream()
                .flatMap(turn -> turn.messages().stream())
                .filter(message -> message.kind() == MessageView.Kind.SCHEDULED)
                .map(MessageView::text)
                .toList();
    }

    /** Stops the session for good, which runs the session-end hooks and deletes its conversation and its tasks. */
    public void stop() {
        try {
            stub.harness().stop(id());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String json(Object arguments) {
        return arguments instanceof String text ? text : Json.newMapper().writeValueAsString(arguments);
    }

    private static ToolResult.Success success(String tool, ToolResult result) {
        if (result instanceof ToolResult.Success success) {
            return success;
        }
        throw new AssertionError(tool + " failed: " + result.text());
    }

    private String step(Step.Cause cause, @Nullable String prompt) {
        return stub.withoutProblems(
                () -> afterNotifications(hosted().step(cause, prompt).text()));
    }

    private <T> T afterNotifications(T result) {
        stub.harness().awaitNotifications();
        return result;
    }

    private List<TurnView> turns() {
        return conversation().transcript().turns();
    }

    private HostSession hosted() {
        return conversation().session();
    }

    private Conversation conversation() {
        try {
            return stub.harness().conversations().open(header);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
