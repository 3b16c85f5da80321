package dev.gearloop.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.support.Json;
import dev.gearloop.support.Threads;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventContext;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Carries one request for LangChain4j. Its own client hides an error's headers and a stream's keep-alive comments, and
 * cannot be stopped while the server is silent.
 */
final class Connection implements HttpClient, HttpClientBuilder, AutoCloseable {
    private static final int MAX_ERROR_BYTES = 64 * 1024;

    private final java.net.http.HttpClient http;
    private final Consumer<ObjectNode> body;
    private final Consumer<ObjectNode> events;
    private final CompletableFuture<Void> end = new CompletableFuture<>();
    private volatile long lastHeard = System.nanoTime();
    private volatile @Nullable CompletableFuture<HttpResponse<InputStream>> response;

    /** The consumers see the request's body and each event first, and may change them. */
    Connection(java.net.http.HttpClient http, Consumer<ObjectNode> body, Consumer<ObjectNode> events) {
        this.http = http;
        this.body = body;
        this.events = events;
    }

    /** Waits for the stream to end, however long it takes, unless the server is silent for the limit. */
    void awaitEnd(Duration silenceLimit) throws ExecutionException, InterruptedException, TimeoutException {
        while (true) {
            try {
                end.get(silenceLimit.toNanos() - (System.nanoTime() - lastHeard), TimeUnit.NANOSECONDS);
                return;
            } catch (TimeoutException e) {
                if (System.nanoTime() - lastHeard >= silenceLimit.toNanos()) {
                    throw e;
                }
            }
        }
    }

    boolean isSent() {
        return response != null;
    }

    private void fail(Throwable cause) {
        end.completeExceptionally(cause);
    }

    @Override
    public void execute(HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
        ObjectNode json = Json.MAPPER.readTree(request.body()).asObject();
        body.accept(json);
        java.net.http.HttpRequest.Builder post = java.net.http.HttpRequest.newBuilder(URI.create(request.url()))
                .POST(java.net.http.HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(json)));
        request.headers().forEach((name, values) -> values.forEach(value -> post.header(name, value)));
        CompletableFuture<HttpResponse<InputStream>> sent =
                http.sendAsync(post.build(), HttpResponse.BodyHandlers.ofInputStream());
        response = sent;
        Threads.named("gearloop-model")
                .newThread(() -> read(sent, parser, listener))
                .start();
    }

    @Override
    public void close() {
        end.cancel(false);
        CompletableFuture<HttpResponse<InputStream>> sent = response;
        if (sent != null && !sent.cancel(true) && !sent.isCompletedExceptionally()) {
            try {
                sent.join().body().close();
            } catch (IOException e) {
                // Nothing more was wanted from it.
            }
        }
    }

    private void read(
            CompletableFuture<HttpResponse<InputStream>> sent,
            ServerSentEventParser parser,
            ServerSentEventListener listener) {
        try (InputStream stream = noting(sent.join().body())) {
            HttpResponse<InputStream> answer = sent.join();
            if (answer.statusCode() / 100 != 2) {
                fail(ProviderError.of(
                        answer.statusCode(), answer.headers(), new String(stream.readNBytes(MAX_ERROR_BYTES), UTF_8)));
                return;
            }
            parser.parse(stream, new Relay(listener));
            listener.onClose();
            end.complete(null);
        } catch (IOException | RuntimeException e) {
            fail(e);
        }
    }

    private InputStream noting(InputStream stream) {
        return new FilterInputStream(stream) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                lastHeard = System.nanoTime();
                return super.read(bytes, offset, length);
            }
        };
    }

    private final class Relay implements ServerSentEventListener {
        private final ServerSentEventListener next;

        Relay(ServerSentEventListener next) {
            this.next = next;
        }

        @Override
        public void onEvent(ServerSentEvent event, ServerSentEventContext context) {
            if (end.isDone() || !event.data().stripLeading().startsWith("{")) {
                return;
            }
            try {
                ObjectNode json = JsonMapper.shared().readTree(event.data()).asObject();
                Optional<ProviderError> error = ProviderError.inStream(json);
                if (error.isPresent()) {
                    fail(error.get());
                    return;
                }
                events.accept(json);
                next.onEvent(new ServerSentEvent(event.event(), json.toString()), context);
            } catch (RuntimeException e) {
                // The parser would swallow it, and the reply would lack a part.
                fail(e);
            }
        }

        @Override
        public void onError(Throwable error) {
            fail(error);
        }
    }

    @Override
    public SuccessfulHttpResponse execute(HttpRequest request) {
        throw new UnsupportedOperationException("Every request is streamed");
    }

    @Override
    public HttpClient build() {
        return this;
    }

    @Override
    public Duration connectTimeout() {
        return http.connectTimeout().orElseThrow();
    }

    @Override
    public HttpClientBuilder connectTimeout(Duration unused) {
        return this;
    }

    @Override
    public Duration readTimeout() {
        return Duration.ZERO;
    }

    @Override
    public HttpClientBuilder readTimeout(Duration unused) {
        return this;
    }
}
