package dev.gearloop.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.gearloop.api.EmbeddingService;
import dev.gearloop.stub.StubHarness;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private volatile int status = 200;
    private volatile String answer =
            "{\"data\":[{\"index\":1,\"embedding\":[0,1]},{\"index\":0,\"embedding\":[1,0.5]}]}";
    private HttpServer server;
    private StubHarness stub;
    private EmbeddingService service;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/embeddings", exchange -> {
            requests.add(exchange.getRequestHeaders().getFirst("Authorization") + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(answer.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        stub = StubHarness.builder()
                .plugin(new EmbeddingsPluginFactory())
                .setting(
                        "embeddings.baseUrl",
                        "http://127.0.0.1:" + server.getAddress().getPort() + "/v1/")
                .setting("embeddings.model", "polyglot")
                .setting("embeddings.apiKey", "dummy-key")
                .build();
        service = stub.host().service(EmbeddingService.class).orElseThrow();
    }

    @AfterEach
    void stop() {
        stub.close();
        server.stop(0);
    }

    @Test
    void vectorsComeInTheOrderOfTheTexts() throws Exception {
        assertThat(service.embed(List.of("eins", "zwei"))).containsExactly(new float[] {1, 0.5f}, new float[] {0, 1});
        assertThat(requests).singleElement().asString().contains("Bearer dummy-key", "polyglot", "[\"eins\",\"zwei\"]");
    }

    @Test
    void modelIsKnownByItsWholeAddressWithoutShowingIt() {
        Stream<String> names = Stream.of("/v1", ":8080/v1", "/private/v1", "/v1?deployment=private")
                .map(rest -> {
                    try (StubHarness other = StubHarness.builder()
                            .plugin(new EmbeddingsPluginFactory())
                            .setting("embeddings.baseUrl", "http://127.0.0.1" + rest)
                            .setting("embeddings.model", "polyglot")
                            .build()) {
                        return other.host()
                                .service(EmbeddingService.class)
                                .orElseThrow()
                                .model();
                    }
                });

        assertThat(names)
                .startsWith("polyglot at 127.0.0.1")
                .doesNotHaveDuplicates()
                .noneMatch(name -> name.contains("private"));
    }

    @Test
    void evenALoopbackEndpointCountsAsLeavingTheMachine() {
        assertThat(service.isLocal()).isFalse();
    }

    @Test
    void refusalNamesItsCause() {
        status = 404;
        answer = "no such model";

        assertThatThrownBy(() -> service.embed(List.of("eins")))
                .hasMessageContainingAll("404: no such model", "embeddings.model");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<html>",
                "{}",
                "{\"data\":[{\"embedding\":[1]}]}",
                "{\"data\":[{\"embedding\":[1]},{\"embedding\":[1,2]}]}"
            })
    void answerWithoutAVectorForEachTextIsRefused(String wrong) {
        answer = wrong;

        assertThatThrownBy(() -> service.embed(List.of("eins", "zwei"))).isInstanceOf(IOException.class);
    }

    @Test
    void endpointWithoutAModelIsRefused() {
        assertThatThrownBy(() ->
                        new EmbeddingsPluginFactory.Settings(true, URI.create("https://example.com/v1"), null, null))
                .hasMessageContaining("both baseUrl and model");
    }
}
