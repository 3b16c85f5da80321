package dev.gearloop.connect.mcp;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.Attachment;
import dev.gearloop.api.Step;
import dev.gearloop.connect.resident.ResidentStarter;
import dev.gearloop.core.Harness;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.Streams;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolResult;
import dev.gearloop.support.Json;
import dev.gearloop.support.Threads;
import io.modelcontextprotocol.server.McpRequestHandler;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One MCP connection, which is one session. */
public final class McpServer {
    private static final List<String> VERSIONS = List.of(
            ProtocolVersions.MCP_2025_11_25,
            ProtocolVersions.MCP_2025_06_18,
            ProtocolVersions.MCP_2025_03_26,
            ProtocolVersions.MCP_2024_11_05);
    private static final Duration APPROVAL_LIMIT = Duration.ofMinutes(10);
    private static final long POLL_MILLIS = 200;
    private static final Set<String> RUN_PLUGIN_CODE = Set.of(
            McpSchema.METHOD_TOOLS_CALL,
            McpSchema.METHOD_TOOLS_LIST,
            McpSchema.METHOD_PROMPT_GET,
            McpSchema.METHOD_PROMPT_LIST);

    /**
     * How the server is started.
     *
     * @param givesContext whether it gives the context with which a session starts; where hooks give it, it is left out
     * @param workspace the project's folder, unless that is the current directory
     */
    public record Options(boolean givesContext, boolean everydayOnly, Optional<Path> workspace) {
        public static final Options DEFAULT =
                new Options(/* givesContext= */ true, /* everydayOnly= */ false, Optional.empty());
    }

    private final String id = "mcp-" + UUID.randomUUID();
    private final Options options;
    private final StdioTransport transport;
    private final Requests requests = new Requests();
    private final McpServerSession protocol;
    private final CompletableFuture<Started> started;

    private final Elicitation elicitation = new Elicitation(this::protocol);
    private final Prompts prompts = new Prompts(this::session);

    private record Started(Host host, CallerSessions callers) {}

    private McpServer(Program program, Options options) {
        this.options = options;
        // Beside the loading of the SDK, which takes about as long.
        started = CompletableFuture.supplyAsync(
                () -> start(program),
                work -> Threads.named("gearloop-start").newThread(work).start());
        transport = new StdioTransport(program.streams());
        Map<String, McpRequestHandler<?>> handlers = Map.of(
                McpSchema.METHOD_PING,
                (exchange, parameters) -> Mono.just(Map.of()),
                McpSchema.METHOD_TOOLS_LIST,
                (exchange, parameters) -> Mono.fromCallable(() -> Map.of("tools", tools())),
                McpSchema.METHOD_TOOLS_CALL,
                (exchange, parameters) -> Mono.fromCallable(() -> call((JsonNode) parameters)),
                McpSchema.METHOD_PROMPT_LIST,
                (exchange, parameters) -> Mono.fromCallable(() -> Map.of("prompts", prompts.list())),
                McpSchema.METHOD_PROMPT_GET,
                (exchange, parameters) -> Mono.fromCallable(() -> prompts.get((JsonNode) parameters)));
        protocol = new McpServerSession(
                id,
                APPROVAL_LIMIT,
                transport,
                request -> Mono.fromCallable(() -> initialise(request)),
                handlers,
                Map.of());
    }

    public static int run(Program program, Options options) {
        try {
            new McpServer(program, options).serve();
            return 0;
        } catch (IOException | InterruptedException | RuntimeException e) {
            program.streams()
                    .problem(Streams.describe(e instanceof CompletionException ? requireNonNull(e.getCause()) : e));
            return 1;
        }
    }

    private Started start(Program program) {
        Harness harness = program.start(Program.Mode.MCP, builder -> {
            builder.approver(elicitation);
            if (options.givesContext()) {
                builder.plugin(new ContextTool(() -> started.join().callers().ofContextTool()));
            }
        });
        harness.runner().wakeWith(new ResidentStarter(program)::start);
        Host host = harness.host();
        CallerSessions callers = new CallerSessions(host, program.home(), id, options);
        return new Started(host, callers);
    }

    private void serve() throws IOException, InterruptedException {
        // Otherwise the SDK holds every request of a client that never says so, for ever.
        protocol.handle(new McpSchema.JSONRPCNotification(McpSchema.METHOD_NOTIFICATION_INITIALIZED))
                .block();
        started.join();
        for (Optional<McpSchema.JSONRPCMessage> next = transport.read(); next.isPresent(); next = transport.read()) {
            McpSchema.JSONRPCMessage message = next.get();
            if (message instanceof McpSchema.JSONRPCRequest request && RUN_PLUGIN_CODE.contains(request.method())) {
                requests.start(request.id(), () -> handle(request));
            } else if (message instanceof McpSchema.JSONRPCNotification notice
                    && notice.method().equals("notifications/cancelled")) {
                requests.cancel(Json.MAPPER.treeToValue(((JsonNode) notice.params()).get("requestId"), Object.class));
            } else if (!(message instanceof McpSchema.JSONRPCNotification)) {
                handle(message);
            }
        }
        elicitation.denyFromNowOn();
        requests.drain();
        started.join().callers().endAll();
    }

    private void handle(McpSchema.JSONRPCMessage message) {
        try {
            protocol.handle(message).block();
        } catch (RuntimeException e) {
            if (message instanceof McpSchema.JSONRPCRequest request
                    && !Thread.currentThread().isInterrupted()) {
                transport.refuse(request.id(), McpSchema.ErrorCodes.INVALID_PARAMS, String.valueOf(e.getMessage()));
            }
        }
    }

    private McpSchema.InitializeResult initialise(McpSchema.InitializeRequest request) {
        elicitation.learnOf(request.capabilities());
        Optional.ofNullable(request.clientInfo())
                .map(McpSchema.Implementation::name)
                .ifPresent(started.join().callers()::learnOf);
        long revision = started.join().host().revision();
        String instructions = options.givesContext()
                ? session().stepWithoutPrompt(Step.Cause.START).text()
                : "";
        announceChangesAfter(revision);
        String version = VERSIONS.stream()
                .filter(known -> known.equals(request.protocolVersion()))
                .findFirst()
                .orElse(VERSIONS.get(0));
        return McpSchema.InitializeResult.builder(
                        version,
                        McpSchema.ServerCapabilities.builder()
                                .tools(true)
                                .prompts(true)
                                .build(),
                        McpSchema.Implementation.builder("gearloop", Program.version())
                                .build())
                .instructions(instructions.isEmpty() ? null : instructions)
                .build();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The watch ends with the program.
    private void announceChangesAfter(long firstRevision) {
        Host host = started.join().host();
        AtomicLong announced = new AtomicLong(firstRevision);
        Runnable check = () -> {
            long revision = host.revision();
            if (announced.getAndSet(revision) != revision) {
                protocol.sendNotification(McpSchema.METHOD_NOTIFICATION_TOOLS_LIST_CHANGED, /* params= */ null)
                        .block();
                if (prompts.haveChanged()) {
                    protocol.sendNotification(McpSchema.METHOD_NOTIFICATION_PROMPTS_LIST_CHANGED, /* params= */ null)
                            .block();
                }
            }
        };
        Executors.newSingleThreadScheduledExecutor(Threads.named("gearloop-mcp-watch"))
                .scheduleWithFixedDelay(check, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Returns null for a call that was cancelled, which gets no reply. */
    private McpSchema.@Nullable CallToolResult call(JsonNode request) throws IOException {
        JsonNode token = request.at("/_meta/progressToken");
        AtomicLong reported = new AtomicLong(-1);
        List<Attachment> attachments = new ArrayList<>();
        CallOptions listeners = CallOptions.byModel()
                .onAttachment(attachments::add)
                .onProgress((done, total, message) -> {
                    // The protocol wants each notice to be further along than the last.
                    if (token.isValueNode() && !token.isNull() && reported.getAndAccumulate(done, Math::max) < done) {
                        ObjectNode progress = Json.MAPPER
                                .createObjectNode()
                                .set("progressToken", token)
                                .put("progress", done)
                                .put("message", message);
                        protocol.sendNotification(
                                        McpSchema.METHOD_NOTIFICATION_PROGRESS,
                                        total > 0 ? progress.put("total", total) : progress)
                                .block();
                    }
                });
        String name = request.path("name").asString("");
        ToolResult result = started.join()
                .callers()
                .of(request.path("_meta"))
                .call(
                        name,
                        request.hasNonNull("arguments")
                                ? request.get("arguments").toString()
                                : "",
                        listeners);
        // A tool's own failure can have the same code, when it calls another.
        if (result instanceof ToolResult.Failure failure
                && failure.code().equals("unknown_tool")
                && session().tools().stream().noneMatch(tool -> tool.name().equals(name))) {
            throw McpError.builder(McpSchema.ErrorCodes.INVALID_PARAMS)
                    .message(failure.message())
                    .build();
        }
        return Thread.currentThread().isInterrupted() ? null : Replies.of(result, attachments);
    }

    private HostSession session() {
        return started.join().callers().connection();
    }

    private McpServerSession protocol() {
        return protocol;
    }

    private List<McpSchema.Tool> tools() {
        return options.everydayOnly()
                ? session().everydayTools().stream().map(Replies::brief).toList()
                : session().tools().stream().map(Replies::of).toList();
    }
}
