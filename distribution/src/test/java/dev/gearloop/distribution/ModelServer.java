package dev.gearloop.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** An OpenAI-compatible endpoint on loopback, whose answer is a function of the messages. */
public final class ModelServer implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    private volatile JsonNode lastRequest;

    /** The function returns one delta: content, or tool calls. */
    public ModelServer(Function<List<JsonNode>, Object> answer) throws IOException {
        this(answer, "stop");
    }

    public ModelServer(Function<List<JsonNode>, Object> answer, String finishReason) throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                JsonNode request = Gearloop.JSON.readTree(exchange.getRequestBody());
                lastRequest = request;
                Object delta =
                        answer.apply(request.path("messages").valueStream().toList());
                exchange.sendResponseHeaders(200, 0);
                String chunk = Gearloop.JSON.writeValueAsString(Map.of(
                        "choices",
                        List.of(Map.of("index", 0, "delta", delta, "finish_reason", finishReason)),
                        "usage",
                        Map.of("prompt_tokens", 30, "completion_tokens", 5)));
                exchange.getResponseBody().write(("data: " + chunk + "\n\ndata: [DONE]\n\n").getBytes(UTF_8));
            }
        });
        server.start();
    }

    public JsonNode lastRequest() {
        return lastRequest;
    }

    public static Object text(String content) {
        return Map.of("content", content);
    }

    public static Object call(String tool, Object arguments) {
        return Map.of(
                "tool_calls",
                List.of(Map.of(
                        "index",
                        0,
                        "id",
                        UUID.randomUUID().toString(),
                        "function",
                        Map.of("name", tool, "arguments", Gearloop.JSON.writeValueAsString(arguments)))));
    }

    public Gearloop behind(Gearloop gearloop) {
        return gearloop.with("GEARLOOP_HOST_MODEL", "scripted")
                .with(
                        "GEARLOOP_HOST_BASE_URL",
                        "http://localhost:" + server.getAddress().getPort() + "/v1");
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
