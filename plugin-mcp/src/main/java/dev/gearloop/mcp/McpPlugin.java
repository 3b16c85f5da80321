package dev.gearloop.mcp;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.HealthCheck;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolException;
import dev.gearloop.api.ToolLookup;
import dev.gearloop.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Starts the servers whose tools are wanted, side by side. */
final class McpPlugin implements Plugin {
    // A slower server's tools are announced when they come.
    private static final Duration LISTING_WAIT = Duration.ofSeconds(15);

    private final List<BridgedServer> servers;
    private final boolean allowConfined;
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("gearloop-mcp-start"));

    McpPlugin(McpPluginFactory.Settings settings, PluginContext context) {
        allowConfined = settings.allowConfined();
        servers = settings.servers().entrySet().stream()
                .filter(server -> server.getValue().isOn())
                .map(server -> new BridgedServer(server.getKey(), server.getValue(), context, threads))
                .toList();
        ReactorThreads.instanceCreated();
    }

    @Override
    public List<Tool<?, ?>> tools() {
        List<Tool<?, ?>> tools = new ArrayList<>();
        for (BridgedServer server : servers) {
            for (RemoteTool remote : server.tools()) {
                Tool.Builder<?, ?> tool = BridgedTool.describe(server, remote);
                tools.add((allowConfined ? tool : tool.availableTo(session -> !session.isConfined())).build());
            }
        }
        return tools;
    }

    @Override
    public void onToolLookup(ToolLookup lookup) {
        List<BridgedServer> wanted = servers.stream()
                .filter(server -> lookup.name()
                        .map(name -> BridgedTool.mayBelongTo(server.name(), name))
                        .orElse(true))
                .toList();
        if (lookup.name().isPresent()) {
            wanted.forEach(BridgedServer::start);
            wanted.forEach(BridgedServer::awaitStart);
        } else {
            wanted.forEach(BridgedServer::startUnlessFailedLately);
            wanted.forEach(server -> server.awaitFirstStart(LISTING_WAIT));
        }
        String news = wanted.stream()
                .flatMap(server -> server.takeNewProblem().stream())
                .collect(joining(". "));
        if (!news.isEmpty()) {
            throw new ToolException("unavailable", news);
        }
    }

    @Override
    public void onHealthCheck(HealthCheck check) {
        servers.forEach(BridgedServer::startUnlessFailedLately);
        // All at once, so that several that hang take no longer than one.
        servers.stream()
                .map(server -> CompletableFuture.runAsync(() -> server.checkHealth(check), threads))
                .toList()
                .forEach(CompletableFuture::join);
    }

    @Override
    public void close() {
        servers.stream()
                .map(server -> CompletableFuture.runAsync(server::close, threads))
                .toList()
                .forEach(CompletableFuture::join);
        Threads.stop(threads);
        ReactorThreads.instanceClosed();
    }
}
