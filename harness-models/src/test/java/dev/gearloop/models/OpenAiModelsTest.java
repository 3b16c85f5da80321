package dev.gearloop.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.gearloop.api.Attachment;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Tool;
import dev.gearloop.core.Harness;
import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.history.Delivery;
import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.view.MessageView;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The real loop over HTTP, against a provider that refuses what a real one would. */
class OpenAiModelsTest {
    private final Queue<HttpHandler> script = new ConcurrentLinkedQueue<>();
    private final List<JsonNode> requests = new CopyOnWriteArrayList<>();
    private final List<String> streamed = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private Harness harness;
    private Conversation conversation;

    @BeforeEach
    void start(@TempDir Path home) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/chat/completions", exchange -> {
            JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody());
            requests.add(request);
            fault(request, exchange)
                    .map(reason -> status(400, reason))
                    .orElseGet(script::remove)
                    .handle(exchange);
        });
        server.start();
        harness = new Harness(
                new Harness.Setup(
                        home,
                        Clock.systemUTC(),
                        OpenAiModels::new,
                        pause -> {},
                        problem -> {},
                        Harness.Ownership.OWN_SESSIONS),
                host -> host.manual()
                        .environment(Map.of())
                        .plugin(new Painter())
                        .setting("host.model", "thinker")
                        .setting("host.apiKey", "opensesame")
                        .setting(
                                "host.baseUrl",
                                "http://localhost:" + server.getAddress().getPort() + "/v1"));
        conversation = harness.conversations().open(SessionHeader.main("main", home));
        conversation
                .transcript()
                .subscribe(patch -> patch.messages().stream()
                        .filter(MessageView::partial)
                        .map(MessageView::text)
                        .forEach(streamed::add));
    }

    @AfterEach
    void stop() {
        harness.close();
        server.stop(0);
    }

    private static Optional<String> fault(JsonNode request, HttpExchange exchange) {
        if (!"Bearer opensesame".equals(exchange.getRequestHeaders().getFirst("Authorization"))
                || !request.path("model").asString().equals("thinker")) {
            return Optional.of("wrong key or model");
        }
        if (request.path("tools")
                .valueStream()
                .anyMatch(tool -> !tool.at("/function/parameters/properties").isObject()
                        || !tool.at("/function/parameters/type").asString().equals("object"))) {
            return Optional.of("a tool's parameters are no object schema");
        }
        Set<String> open = new HashSet<>();
        for (JsonNode message : request.path("messages")) {
            if (message.path("role").asString().equals("tool")
                    ? !open.remove(message.path("tool_call_id").asString())
                    : !open.isEmpty()) {
                return Optional.of("calls and results do not pair up");
            }
            for (JsonNode call : message.path("tool_calls")) {
                open.add(call.path("id").asString());
                if (!message.has("reasoning_content")
                        || !call.at("/function/arguments").asString().endsWith("}")) {
                    return Optional.of("reasoning must be sent back, and arguments must be JSON");
                }
            }
        }
        return open.isEmpty() ? Optional.empty() : Optional.of("a call has no result");
    }

    private static HttpHandler status(int code, String message) {
        return exchange -> {
            exchange.sendResponseHeaders(code, 0);
            try (OutputStream body = exchange.getResponseBody()) {
                body.write(("{\"error\":{\"message\":\"" + message + "\"}}").getBytes(UTF_8));
            }
        };
    }

    private static HttpHandler streams(Object... deltas) {
        return exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            try (PrintStream body = new PrintStream(exchange.getResponseBody(), true, UTF_8)) {
                Stream.of(deltas)
                        .forEach(delta -> body.print("data: "
                                + Json.MAPPER.writeValueAsString(
                                        Map.of("choices", List.of(Map.of("index", 0, "delta", delta))))
                                + "\n\n"));
                body.print(
                        "data: {\"choices\":[{\"index\":0,\"delta\":{},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n");
            }
        };
    }

    private static Object call(int index, String arguments) {
        return Map.of(
                "tool_calls",
                List.of(Map.of(
                        "index",
                        index,
                        "id",
                        "call" + index,
                        "type",
                        "function",
                        "function",
                        Map.of("name", "schedule_preview", "arguments", arguments))));
    }

    private Conversation.Outcome say(String text) {
        return conversation.send(Message.Role.USER, text).join();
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

    private static Object paint(int index) {
        return Map.of(
                "tool_calls",
                List.of(Map.of(
                        "index",
                        index,
                        "id",
                        "call" + index,
                        "type",
                        "function",
                        "function",
                        Map.of("name", "paint", "arguments", "{}"))));
    }

    @Test
    void toolCallsReasoningAndAStreamedReplyMakeOneTurn() {
        script.add(status(429, "slow down"));
        script.add(streams(
                Map.of("reasoning_content", "Let me look"),
                call(0, "{\"at\":\"2099-01-01T00:00Z\"}"),
                call(1, "{\"broken")));
        script.add(streams(Map.of("content", "Grü"), Map.of("content", "ezi")));
        assertThat(say("When?").text()).isEqualTo("Grüezi");
        assertThat(streamed).contains("Grü");
        assertThat(requests.get(2).path("messages").toString())
                .contains("Let me look", "2099-01-01T00:00:00.000Z", "not valid JSON");
    }

    @Test
    void refusalIsOneLineWithoutTheKey() {
        script.add(status(401, "bad key opensesame"));
        assertThat(say("Hello").text()).contains("HTTP 401", "host.apiKey").doesNotContain("opensesame", "\n");
        assertThat(requests).hasSize(1);
    }

    @Test
    void droppedConnectionIsUncertain() {
        script.add(HttpExchange::close);
        assertThat(say("Hello").delivery()).isEqualTo(Delivery.UNCERTAIN);
        assertThat(requests).hasSize(1);
    }

    @Test
    void noConnectionIsNotSent() {
        server.stop(0);
        assertThat(say("Hello").delivery()).isEqualTo(Delivery.NOT_SENT);
    }

    @Test
    void imagesFollowAllResultsOfAReplyAndTextFilesAreInTheirResult() {
        script.add(streams(Map.of("reasoning_content", "Let me paint"), paint(0), paint(1)));
        script.add(streams(Map.of("content", "Two dots")));
        assertThat(say("Paint").text()).isEqualTo("Two dots");
        List<JsonNode> messages = requests.get(1).path("messages").valueStream().toList();
        assertThat(messages.get(messages.size() - 1).findValuesAsString("url"))
                .containsExactly("data:image/png;base64,AQID", "data:image/png;base64,AQID");
        assertThat(messages.get(messages.size() - 2).toString()).contains("\"tool\"", "width,height");
    }

    @Test
    void modelThatRefusesAnImageGoesOnWithoutItAndIsNotSentItAgain() {
        script.add(streams(Map.of("reasoning_content", "Let me paint"), paint(0)));
        script.add(status(400, "unknown variant image_url"));
        script.add(streams(Map.of("content", "I cannot see it")));
        script.add(streams(Map.of("content", "Welcome")));
        assertThat(say("Paint").text()).isEqualTo("I cannot see it");
        assertThat(say("Thanks").text()).isEqualTo("Welcome");
        assertThat(requests.get(3).toString())
                .contains("cannot be shown to this model")
                .doesNotContain("AQID");
    }
}
