package dev.gearloop.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.HealthCheck;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.support.Texts;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One server over time: started when needed, and again after it has ended. Its tools stay listed meanwhile. Thread-safe. */
final class BridgedServer {
    private static final Duration RETRY_AFTER = Duration.ofMinutes(1);

    private record Attempt(Connection connection, CompletableFuture<Optional<String>> failure, long startedAt) {
        boolean isOver() {
            return failure.isDone() && (failure.join().isPresent() || !connection.isOpen());
        }
    }

    private final String name;
    private final ServerSettings settings;
    private final PluginContext context;
    private final Executor threads;
    private volatile List<RemoteTool> tools = List.of();
    private @Nullable Attempt first;
    private @Nullable Attempt latest;
    private Optional<String> reported = Optional.empty();
    private boolean closed;

    BridgedServer(String name, ServerSettings settings, PluginContext context, Executor threads) {
        this.name = name;
        this.settings = settings;
        this.context = context;
        this.threads = threads;
    }

    String name() {
        return name;
    }

    ServerSettings settings() {
        return settings;
    }

    List<RemoteTool> tools() {
        return tools;
    }

    void start() {
        attempt();
    }

    synchronized void startUnlessFailedLately() {
        if (latest == null || System.nanoTime() - latest.startedAt() > RETRY_AFTER.toNanos()) {
            attempt();
        }
    }

    /** Waits until the latest attempt has succeeded or failed. */
    void awaitStart() {
        await(latest(), Connection.START_LIMIT.multipliedBy(2));
    }

    /** Waits until the server's first attempt is that old. Later attempts keep no listing waiting. */
    void awaitFirstStart(Duration limit) {
        Attempt attempt;
        synchronized (this) {
            attempt = requireNonNull(first);
        }
        await(attempt, limit);
    }

    /** Returns why the server has no tools, unless that was said already. */
    synchronized Optional<String> takeNewProblem() {
        Attempt attempt = latest();
        Optional<String> problem = attempt.failure()
                .getNow(
                        attempt.equals(first)
                                ? Optional.of(describe("is still starting. Its tools come when it answers"))
                                : reported);
        boolean isNew = !problem.equals(reported);
        reported = problem;
        return isNew ? problem : Optional.empty();
    }

    void checkHealth(HealthCheck check) {
        Attempt attempt = latest().failure().getNow(Optional.empty()).isPresent() ? latest() : attempt();
        attempt.failure()
                .join()
                .or(() -> attempt.connection().ping().map(this::describe))
                .ifPresentOrElse(
                        failure -> check.report(HealthCheck.Severity.FAILURE, failure),
                        () -> check.report(
                                HealthCheck.Severity.OK,
                                describe("has " + Texts.count(tools.size(), "tool", "tools"))));
    }

    JsonNode call(String tool, JsonNode arguments, ToolCall call) throws InterruptedException, ExecutionException {
        try {
            return connected().call(tool, arguments, call);
        } catch (Connection.SessionExpired notRun) {
            return connected().call(tool, arguments, call);
        }
    }

    void close() {
        Attempt last;
        synchronized (this) {
            closed = true;
            last = latest;
        }
        if (last != null) {
            last.connection().close();
        }
    }

    private Connection connected() throws InterruptedException, ExecutionException {
        Attempt attempt = attempt();
        attempt.failure().get().ifPresent(failure -> {
            throw new ToolException("unavailable", failure);
        });
        return attempt.connection();
    }

    /** Returns the attempt that runs or has succeeded, beginning one if there is none. */
    private synchronized Attempt attempt() {
        if (closed) {
            throw new ToolException("unavailable", describe("has been stopped"));
        }
        if (latest == null || latest.isOver()) {
            if (latest != null) {
                threads.execute(latest.connection()::close);
            }
            Connection connection = new Connection(name, settings, context, this::setTools);
            latest = new Attempt(
                    connection, CompletableFuture.supplyAsync(() -> open(connection), threads), System.nanoTime());
            first = requireNonNullElse(first, latest);
        }
        return latest;
    }

    private synchronized Attempt latest() {
        return requireNonNull(latest);
    }

    private Optional<String> open(Connection connection) {
        Optional<String> failure =
                connection.open().map(cause -> describe("cannot start: " + cause + ". Check mcp.servers." + name));
        failure.ifPresent(line -> context.logger().log(System.Logger.Level.WARNING, line));
        return failure;
    }

    private void setTools(List<RemoteTool> listed) {
        List<RemoteTool> offered =
                listed.stream().filter(tool -> settings.offers(tool.name())).toList();
        if (!offered.equals(tools)) {
            tools = offered;
            context.toolsChanged();
        }
    }

    private String describe(String state) {
        return "The MCP server '" + name + "' " + state;
    }

    private static void await(Attempt attempt, Duration limit) {
        try {
            attempt.failure().get(attempt.startedAt() + limit.toNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (TimeoutException stillStarting) {
            // Reported by takeNewProblem.
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }
}
