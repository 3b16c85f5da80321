package example.spring;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An OpenAI-compatible server. For the message "TOOL ARGUMENTS" it makes that call, and then replies with all that it was sent. */
final class LoopbackModel implements AutoCloseable {
    private static final JsonMapper JSON = JsonMapper.shared();

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    LoopbackModel() throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                Object choice = Map.of(
                        "index",
                        0,
                        "finish_reason",
                        "stop",
                        "message",
                        answer(JSON.readTree(exchange.getRequestBody()).path("messages")));
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(200, 0);
                JSON.writeValue(
                        exchange.getResponseBody(),
                        Map.of("id", "1", "model", "scripted", "created", 0, "choices", List.of(choice)));
            }
        });
        server.start();
    }

    String baseUrl() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static Object answer(JsonNode messages) {
        String[] words = messages.get(messages.size() - 1)
                .path("content")
                .asString()
                .split("\n")[0]
                .split(" ", 2);
        if (!words[0].contains("_")) {
            return Map.of("role", "assistant", "content", messages.toString());
        }
        Object call =
                Map.of("id", "1", "type", "function", "function", Map.of("name", words[0], "arguments", words[1]));
        return Map.of("role", "assistant", "tool_calls", List.of(call));
    }
}
