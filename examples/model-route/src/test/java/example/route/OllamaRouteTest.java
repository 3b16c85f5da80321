package example.route;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.net.httpserver.HttpServer;
import dev.gearloop.api.ModelService;
import dev.gearloop.stub.StubHarness;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;

class OllamaRouteTest {
    @Test
    void ownModelComesFirstAndTheOthersAreStillReached() throws Exception {
        HttpServer ollama = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        ollama.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("{\"response\":\"From Ollama\"}".getBytes(UTF_8));
            }
        });
        ollama.start();
        try (StubHarness stub = StubHarness.builder()
                .plugin(new OllamaRoute())
                .setting("ollama.model", "qwen3")
                .setting("ollama.url", "http://localhost:" + ollama.getAddress().getPort())
                .build()) {
            stub.model().answersPlugin("From the harness");
            ModelService models = stub.service(ModelService.class);

            assertEquals(List.of("qwen3", "scripted"), models.routes());
            assertEquals("From Ollama", models.complete("qwen3", "Be brief.", "Hello"));
            assertEquals("From the harness", models.complete("scripted", "Be brief.", "Hello"));
        } finally {
            ollama.stop(0);
        }
    }
}
