package dev.gearloop.host.internal.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LentHttpClientTest {
    private HttpServer proxy;
    private LentHttpClient lent;

    @BeforeEach
    void start() throws IOException {
        proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        proxy.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write(exchange.getRequestURI().toString().getBytes(UTF_8));
            }
        });
        proxy.start();
        lent = new LentHttpClient(
                "lender",
                () -> Map.of(
                        "HTTP_PROXY", "http://127.0.0.1:" + proxy.getAddress().getPort()));
    }

    @AfterEach
    void stop() {
        lent.close();
        proxy.stop(0);
    }

    private String fetch() throws Exception {
        return lent.get()
                .send(
                        HttpRequest.newBuilder(URI.create("http://service.invalid/page"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .body();
    }

    @Test
    void requestGoesThroughTheProxy() throws Exception {
        assertThat(fetch()).isEqualTo("http://service.invalid/page");
    }

    @Test
    void closingEndsItsThreadsAlthoughTheClientIsStillHeld() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        HttpClient held = lent.get();
        fetch();
        lent.close();
        await().until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread ->
                        !before.contains(thread) && thread.getName().matches("HttpClient.*|gearloop-http.*")));
        assertThat(held.executor()).isPresent();
    }
}
