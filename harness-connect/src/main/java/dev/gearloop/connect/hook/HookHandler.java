package dev.gearloop.connect.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.program.Streams;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostSession;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Handles events, in a hook's own process or in the resident host. A fault lets a prompt go on, and denies a tool call. */
public final class HookHandler {
    /** The variable in which the installed command names its harness. */
    public static final String HARNESS_VARIABLE = "GEARLOOP_HARNESS";

    /** Long enough for a first search on a busy machine, and below the time that a harness gives a hook. */
    public static final Duration HOOK_LIMIT = Duration.ofSeconds(20);

    /**
     * One event, and who sent it.
     *
     * @param isRepeat whether a resident host may have done part of the work before it died
     */
    @SuppressWarnings("ArrayRecordComponent") // Requests are never compared.
    public record Request(byte[] input, String harness, boolean isRepeat) {}

    /** How soon the plugins' idle work should follow an event. */
    public enum IdleWork {
        NONE,
        AS_USUAL,
        NOW
    }

    private final Path home;
    private final Supplier<Host> host;

    public HookHandler(Path home, Supplier<Host> host) {
        this.home = home;
        this.host = host;
    }

    /** Gives {@code output} what the harness should read, if there is anything. */
    public IdleWork handle(Request request, Consumer<JsonNode> output, Consumer<String> problems) {
        try {
            return dispatch(HookEvent.parse(request.input()), request, output);
        } catch (IOException | RuntimeException e) {
            problems.accept(Streams.describe(e));
            ToolEvents.afterFailure(new String(request.input(), UTF_8), Streams.describe(e))
                    .ifPresent(output);
            return IdleWork.NONE;
        }
    }

    private IdleWork dispatch(HookEvent event, Request request, Consumer<JsonNode> output) throws IOException {
        HookEvent.Kind kind = event.kind();
        if (kind == HookEvent.Kind.IGNORED) {
            return IdleWork.NONE;
        }
        SessionHeader header = event.header();
        HookState state = new HookState(home, header.id());
        HookTurns turns = new HookTurns(event, request.harness(), state, host.get());
        switch (kind) {
            case SESSION_START -> {
                answerFor(event, request, state).forStart().ifPresent(output);
                state.removeOld();
                noteArrival(request, header);
            }
            case PROMPT -> {
                onPrompt(answerFor(event, request, state), request, turns, output);
                noteArrival(request, header);
            }
            case STOP -> {
                if (state.pending().isPresent() || request.isRepeat()) {
                    turns.endPending();
                } else {
                    turns.endWithoutPrompt();
                }
            }
            case SESSION_END -> {
                turns.endPending();
                header.describeTo(host.get()).open().end();
                return IdleWork.NOW;
            }
            default -> {
                onTool(event, request.harness()).ifPresent(output);
                return IdleWork.NONE;
            }
        }
        return IdleWork.AS_USUAL;
    }

    private ContextAnswer answerFor(HookEvent event, Request request, HookState state) {
        HostSession session = HarnessNames.named(event.header().describeTo(host.get()), request.harness())
                .contextRecord(state.contextRecord())
                .open();
        // The host that died may have recorded context that never reached the harness.
        if (request.isRepeat()
                || (event.kind() == HookEvent.Kind.SESSION_START
                        && event.text("source").matches("compact|clear"))) {
            session.compacted();
        }
        return new ContextAnswer(event, request.harness(), host.get(), session);
    }

    private static void onPrompt(ContextAnswer answer, Request request, HookTurns turns, Consumer<JsonNode> output)
            throws IOException {
        if (turns.hasAnyOpen()) {
            answer.forPrompt().ifPresent(output);
            if (!request.isRepeat() || !turns.hasBegun()) {
                turns.begin();
            }
            return;
        }
        // With no earlier turn to end, saving this one need not wait for the recall.
        FutureTask<Object> begun = new FutureTask<>(() -> {
            turns.begin();
            return turns;
        });
        Threads.named("gearloop-turn").newThread(begun).start();
        answer.forPrompt().ifPresent(output);
        try {
            begun.get();
        } catch (ExecutionException | InterruptedException e) {
            throw new IOException(Streams.describe(requireNonNullElse(e.getCause(), e)), e);
        }
    }

    private void noteArrival(Request request, SessionHeader header) throws IOException {
        if (!header.subagent() && Files.isWritable(home)) {
            new HookTraces(home).noteArrival(request.harness(), header);
        }
    }

    private Optional<JsonNode> onTool(HookEvent event, String harness) throws IOException {
        // Our own tools meet the plugins in the MCP server, which cannot tell a subagent's call from its parent's.
        if (event.text("tool_name").startsWith("mcp__gearloop__")
                && event.kind() == HookEvent.Kind.BEFORE_TOOL
                && !event.text("tool_use_id").isEmpty()
                && !harness.equals("codex")) {
            new HookTraces(home).noteCaller(event.text("tool_use_id"), event.header());
        }
        ToolEvents tools = new ToolEvents(
                event, harness, event.header().describeTo(host.get()).open());
        return event.kind() == HookEvent.Kind.BEFORE_TOOL ? tools.before() : tools.after();
    }
}
