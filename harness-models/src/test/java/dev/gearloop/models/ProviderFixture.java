package dev.gearloop.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.gearloop.api.Attachment;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Tool;
import dev.gearloop.core.Harness;
import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.view.MessageView;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The real loop over HTTP, against a loopback server that refuses what the provider is known to refuse. */
abstract class ProviderFixture {
    static final String KEY = "Key-0123456789";

    final Queue<HttpHandler> script = new ConcurrentLinkedQueue<>();
    final List<JsonNode> requests = new CopyOnWriteArrayList<>();
    final List<String> refusals = new CopyOnWriteArrayList<>();
    final List<String> streamed = new CopyOnWriteArrayList<>();
    final List<Duration> pauses = new CopyOnWriteArrayList<>();
    final Map<String, String> settings = new HashMap<>();
    final Map<String, String> environment = new HashMap<>();
    volatile Instant now = Instant.parse("2027-01-04T23:30:00Z");
    Duration silenceLimit = Duration.ofMinutes(1);
    HttpServer server;
    Harness harness;
    private Conversation conversation;

    @TempDir
    Path home;

    abstract String provider();

    abstract String keyVariable();

    /** Returns the provider's words, if it would refuse the request. */
    abstract Optional<String> fault(String path, Headers headers, JsonNode request);

    @BeforeEach
    void listen() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody());
            requests.add(request);
            Optional<String> fault = fault(exchange.getRequestURI().getPath(), exchange.getRequestHeaders(), request);
            fault.ifPresent(refusals::add);
            fault.map(reason -> error(400, reason)).orElseGet(script::remove).handle(exchange);
        });
        server.start();
        settings.putAll(Map.of("provider", provider(), "model", "thinker", "baseUrl", address()));
        environment.put(keyVariable(), KEY);
    }

    @AfterEach
    void stop() {
        restart();
        server.stop(0);
    }

    String address() {
        return "http://localhost:" + server.getAddress().getPort() + "/v1";
    }

    /** Closes the harness. The next prompt starts one with the settings as they are then. */
    void restart() {
        if (harness != null) {
            harness.close();
        }
        harness = null;
    }

    Conversation conversation() throws IOException {
        if (harness == null) {
            InstantSource time = () -> now;
            harness = new Harness(
                    new Harness.Setup(
                            home,
                            environment,
                            time.withZone(ZoneId.of("Europe/Berlin")),
                            current -> new ProviderModels(current, environment, silenceLimit),
                            pauses::add,
                            problem -> {},
                            Harness.Ownership.OWN_SESSIONS),
                    host -> {
                        host.manual().environment(environment).plugin(new Painter());
                        settings.forEach((name, value) -> host.setting("host." + name, value));
                    });
            conversation = harness.conversations().open(SessionHeader.main("main", home));
            conversation
                    .transcript()
                    .subscribe(patch -> patch.messages().stream()
                            .filter(MessageView::partial)
                            .map(MessageView::text)
                            .forEach(streamed::add));
        }
        return conversation;
    }

    Conversation.Outcome say(String text) throws IOException {
        return conversation().send(Message.Role.USER, text).join();
    }

    JsonNode lastRequest() {
        return requests.get(requests.size() - 1);
    }

    /** Reads JSON that is written with single quotes. */
    static JsonNode json(String text) {
        return Json.MAPPER.readTree(text.replace('\'', '"'));
    }

    static HttpHandler error(int status, String message) {
        return status(status, Json.MAPPER.writeValueAsString(Map.of("error", Map.of("message", message))));
    }

    static HttpHandler status(int status, String body, String... header) {
        return exchange -> {
            if (header.length > 0) {
                exchange.getResponseHeaders().add(header[0], header[1]);
            }
            exchange.sendResponseHeaders(status, 0);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(body.getBytes(UTF_8));
            }
        };
    }

    static HttpHandler events(List<String> events) {
        String body = events.stream()
                .map(ProviderFixture::json)
                .map(event -> (event.has("type") ? "event: " + event.get("type").asString() + "\n" : "") + "data: "
                        + event + "\n\n")
                .collect(joining());
        return status(200, body, "Content-Type", "text/event-stream");
    }

    record Nothing() {}

    private static final class Painter implements PluginFactory, Plugin {
        @Override
        public String id() {
            return "painter";
        }

        @Override
        public Plugin create(PluginContext context) {
            return this;
        }

        @Override
        public List<Tool<?, ?>> tools() {
            return List.of(Tool.builder("paint", Nothing.class, Nothing.class)
                    .description("Paints.")
                    .handler((input, call) -> {
                        call.attach(Attachment.of("dot.png", "image/png", new byte[] {1, 2, 3}));
                        call.attach(Attachment.of("data.csv", "text/csv", "width,height".getBytes(UTF_8)));
                        return input;
                    })
                    .build());
        }
    }
}
