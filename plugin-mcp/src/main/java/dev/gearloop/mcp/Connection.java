package dev.gearloop.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.support.Json;
import dev.gearloop.support.Texts;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.McpHttpClientTransportAuthorizationException;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpTransportSessionNotFoundException;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** One run of a server, or one session with it, through the SDK's client. Once it is over, it stays so. Thread-safe. */
final class Connection {
    static final Duration START_LIMIT = Duration.ofSeconds(40);
    private static final Duration PING_LIMIT = Duration.ofSeconds(10);
    private static final Duration CLOSE_LIMIT = Duration.ofSeconds(6);

    /** The server no longer knows this session, so it did not run the call. */
    static final class SessionExpired extends ToolException {
        private static final long serialVersionUID = 1;

        SessionExpired(String server) {
            super("unavailable", "The MCP server '" + server + "' has forgotten its session");
        }
    }

    private record Link(McpAsyncClient client, WatchedTransport transport) {}

    private final String name;
    private final ServerSettings settings;
    private final PluginContext context;
    private final Consumer<List<RemoteTool>> tools;
    private final Map<String, ToolCall> callsByToken = new ConcurrentHashMap<>();
    private final CompletableFuture<String> ended = new CompletableFuture<>();
    private final Set<Consumer<IOException>> waiting = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean checking = new AtomicBoolean();
    private volatile @Nullable Link link;

    Connection(String name, ServerSettings settings, PluginContext context, Consumer<List<RemoteTool>> tools) {
        this.name = name;
        this.settings = settings;
        this.context = context;
        this.tools = tools;
    }

    boolean isOpen() {
        return !ended.isDone();
    }

    /** Connects and lists the tools. Returns why that failed, if it did. */
    Optional<String> open() {
        try {
            McpAsyncClient client = connect();
            await(client.initialize()
                    .flatMap(greeting -> greeting.capabilities() != null
                                    && greeting.capabilities().tools() != null
                            ? client.listTools().map(McpSchema.ListToolsResult::tools)
                            : Mono.just(List.<McpSchema.Tool>of()))
                    .flatMap(this::announce)
                    .timeout(START_LIMIT));
            return Optional.empty();
        } catch (IOException | ExecutionException | InterruptedException | RuntimeException e) {
            String cause = ended.getNow(explain(e));
            close();
            return Optional.of(cause);
        }
    }

    /** Returns why the server does not answer, if it does not. */
    Optional<String> ping() {
        try {
            await(requireNonNull(link)
                    .client()
                    .ping()
                    .onErrorComplete(McpError.class)
                    .timeout(PING_LIMIT));
            return Optional.empty();
        } catch (ExecutionException | InterruptedException e) {
            String cause = ended.getNow(explain(e));
            close();
            return Optional.of("has stopped working: " + cause + ". It is started again when it is next needed");
        }
    }

    JsonNode call(String tool, JsonNode arguments, ToolCall call) throws InterruptedException {
        Link open = requireNonNull(link);
        String token = UUID.randomUUID().toString();
        Map<String, Object> fields = new LinkedHashMap<>();
        arguments.forEachEntry(fields::put);
        callsByToken.put(token, call);
        try {
            return Json.MAPPER.valueToTree(await(open.client()
                    .callTool(new McpSchema.CallToolRequest(tool, fields, Map.of("progressToken", token)))));
        } catch (InterruptedException cancelled) {
            open.transport().cancel(token);
            throw cancelled;
        } catch (ExecutionException e) {
            throw failure(requireNonNullElse(e.getCause(), e));
        } finally {
            callsByToken.remove(token);
            open.transport().forget(token);
        }
    }

    synchronized void close() {
        end("it was stopped");
        if (link != null) {
            boolean interrupted = Thread.interrupted();
            link.client()
                    .closeGracefully()
                    .timeout(CLOSE_LIMIT)
                    .onErrorComplete()
                    .block();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private synchronized McpAsyncClient connect() throws IOException {
        if (!isOpen()) {
            throw new IOException("it was stopped");
        }
        ReactorThreads.sdkUsed();
        WatchedTransport transport =
                new WatchedTransport(Transports.open(name, settings, context, this::end), this::checkWaitingCalls);
        String version = requireNonNullElse(Connection.class.getPackage().getImplementationVersion(), "unpackaged");
        McpAsyncClient client = McpClient.async(transport)
                .clientInfo(
                        McpSchema.Implementation.builder("gearloop", version).build())
                .initializationTimeout(START_LIMIT.multipliedBy(2))
                // The host ends a call at the tool's own limit.
                .requestTimeout(START_LIMIT.plusSeconds(settings.timeoutSeconds()))
                .jsonSchemaValidator((schema, value) -> {
                    throw new IllegalStateException("The host validates results");
                })
                .toolsChangeConsumer(this::announce)
                .progressConsumer(progress -> Mono.fromRunnable(() -> show(progress)))
                .build();
        link = new Link(client, transport);
        return client;
    }

    /** The SDK does not notice that a process has ended, and would let its requests wait. */
    private void end(String cause) {
        ended.complete(cause);
        waiting.forEach(request -> request.accept(new IOException(ended.join())));
    }

    /** A stream may break while its server works on, and is then resumed. Only a server that no longer answers has ended. */
    private void checkWaitingCalls() {
        if (!callsByToken.isEmpty() && checking.compareAndSet(false, true)) {
            // After a pause, so that the request which met the trouble first fails with its own cause.
            Mono.delay(Duration.ofSeconds(1))
                    .filter(tick -> isOpen())
                    .flatMap(tick -> requireNonNull(link).client().ping())
                    .onErrorComplete(McpError.class)
                    .timeout(PING_LIMIT)
                    .doFinally(signal -> checking.set(false))
                    .subscribe(answer -> {}, failure -> end(explain(failure)));
        }
    }

    private <T> T await(Mono<T> request) throws InterruptedException, ExecutionException {
        CompletableFuture<T> answer = request.toFuture();
        Consumer<IOException> abort = answer::completeExceptionally;
        waiting.add(abort);
        try {
            if (!isOpen()) {
                end(ended.join());
            }
            return answer.get();
        } finally {
            waiting.remove(abort);
            answer.cancel(true);
        }
    }

    private Mono<Void> announce(List<McpSchema.Tool> listed) {
        return Mono.fromRunnable(() -> tools.accept(listed.stream()
                .map(tool -> new RemoteTool(Json.MAPPER.valueToTree(tool)))
                .toList()));
    }

    private void show(McpSchema.ProgressNotification progress) {
        ToolCall call = callsByToken.get(String.valueOf(progress.progressToken()));
        if (call != null) {
            double total = requireNonNullElse(progress.total(), 0.0);
            // Some servers count from 0 to 1.
            int scale = total > 0 && total <= 1 ? 100 : 1;
            call.progress(
                    Math.round(progress.progress() * scale),
                    Math.round(total * scale),
                    requireNonNullElse(progress.message(), ""));
        }
    }

    private ToolException failure(Throwable thrown) {
        if (thrown instanceof McpError refusal) {
            return new ToolException(
                    "tool_error", "The MCP server '" + name + "' refused the call: " + refusal.getMessage());
        }
        String cause = ended.getNow(explain(thrown));
        close();
        if (causes(thrown).anyMatch(McpTransportSessionNotFoundException.class::isInstance)) {
            return new SessionExpired(name);
        }
        return new ToolException(
                "unavailable",
                "The MCP server '" + name + "' broke off, so the call may or may not have taken effect: " + cause
                        + ". The next call starts it again");
    }

    private static String explain(Throwable thrown) {
        for (Throwable cause : causes(thrown).toList()) {
            if (cause instanceof TimeoutException) {
                return "it did not answer in time";
            }
            if (cause instanceof ConnectException) {
                return "nothing answers at its url";
            }
            if (cause instanceof McpHttpClientTransportAuthorizationException) {
                return "it refused access; give its key in headers";
            }
        }
        Throwable root = causes(thrown).reduce((outer, inner) -> inner).orElse(thrown);
        return Texts.oneLine(requireNonNullElse(root.getMessage(), root.toString()), 400);
    }

    private static Stream<Throwable> causes(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause);
    }
}
