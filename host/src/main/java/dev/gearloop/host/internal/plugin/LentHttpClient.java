package dev.gearloop.host.internal.plugin;

import dev.gearloop.support.EnvironmentProxies;
import dev.gearloop.support.Threads;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One plugin's HTTP client, made when it is first asked for. Thread-safe. */
final class LentHttpClient {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(30);
    // Before Java 21 a client cannot be closed, but it shuts down when its one own thread is interrupted. That thread
    // joins the group of the thread that builds the client.
    private static final ThreadGroup SELECTORS = new ThreadGroup("gearloop-http");

    private record Started(HttpClient client, ExecutorService workers, List<Thread> selectors) {}

    private final String pluginId;
    private final Supplier<Map<String, String>> environment;
    private @Nullable Started started;
    private boolean closed;

    LentHttpClient(String pluginId, Supplier<Map<String, String>> environment) {
        this.pluginId = pluginId;
        this.environment = environment;
    }

    synchronized HttpClient get() {
        if (closed) {
            throw new IllegalStateException("The plugin " + pluginId + " is closed, and so is its HTTP client");
        }
        if (started == null) {
            started = start();
        }
        return started.client();
    }

    synchronized void close() {
        closed = true;
        if (started != null) {
            started.selectors().forEach(Thread::interrupt);
            started.workers().shutdownNow();
            started = null;
        }
    }

    private Started start() {
        ExecutorService workers = Executors.newCachedThreadPool(Threads.named("gearloop-http-" + pluginId));
        HttpClient.Builder builder = HttpClient.newBuilder()
                .executor(workers)
                .proxy(new EnvironmentProxies(environment.get()))
                .connectTimeout(CONNECT_LIMIT)
                .followRedirects(HttpClient.Redirect.NORMAL)
                // Local servers often mishandle the upgrade to HTTP/2.
                .version(HttpClient.Version.HTTP_1_1);
        synchronized (LentHttpClient.class) {
            List<Thread> before = selectors();
            HttpClient client = CompletableFuture.supplyAsync(
                            builder::build, work -> new Thread(SELECTORS, work).start())
                    .join();
            return new Started(
                    client,
                    workers,
                    selectors().stream()
                            .filter(thread -> !before.contains(thread))
                            .toList());
        }
    }

    private static List<Thread> selectors() {
        Thread[] threads = new Thread[SELECTORS.activeCount() + 1];
        return Arrays.stream(threads, 0, SELECTORS.enumerate(threads))
                .filter(thread -> thread.getName().endsWith("SelectorManager"))
                .toList();
    }
}
