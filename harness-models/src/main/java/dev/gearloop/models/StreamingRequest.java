package dev.gearloop.models;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.core.history.ToolRequest;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import dev.gearloop.core.settings.HarnessSettings;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.http.client.jdk.JdkHttpClient;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.chat.response.StreamingHandle;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLHandshakeException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One streamed request and its reply. */
final class StreamingRequest implements StreamingChatResponseHandler {
    private static final Duration SILENCE_LIMIT = Duration.ofMinutes(5);
    private static final int MAX_REASON = 400;
    private static final Map<HarnessSettings.Route, OpenAiStreamingChatModel> CLIENTS = new ConcurrentHashMap<>();

    private final HarnessSettings.Route route;
    private final Models.Listener listener;
    private final CompletableFuture<ChatResponse> response = new CompletableFuture<>();
    private volatile long lastHeard = System.nanoTime();

    StreamingRequest(HarnessSettings.Route route, Models.Listener listener) {
        this.route = route;
        this.listener = listener;
    }

    Models.Reply run(Models.Request request) throws ModelFailure, InterruptedException {
        try {
            CLIENTS.computeIfAbsent(route, StreamingRequest::client).chat(Requests.of(request), this);
        } catch (RuntimeException e) {
            throw failure(ModelFailure.Kind.NOT_SENT, "cannot be asked", e.getMessage());
        }
        try {
            AiMessage message = awaitResponse().aiMessage();
            List<ToolRequest> calls = message.toolExecutionRequests().stream()
                    .map(call -> new ToolRequest(
                            StringUtils.defaultIfBlank(call.id(), "call-" + UUID.randomUUID()),
                            requireNonNullElse(call.name(), ""),
                            requireNonNullElse(call.arguments(), "")))
                    .toList();
            return new Models.Reply(
                    requireNonNullElse(message.text(), ""), requireNonNullElse(message.thinking(), ""), calls);
        } catch (ExecutionException e) {
            throw classify(e);
        } finally {
            response.cancel(false);
        }
    }

    @Override
    public void onPartialResponse(PartialResponse part, PartialResponseContext context) {
        heard(context.streamingHandle(), part.text(), "");
    }

    @Override
    public void onPartialThinking(PartialThinking part, PartialThinkingContext context) {
        heard(context.streamingHandle(), "", part.text());
    }

    @Override
    public void onPartialToolCall(PartialToolCall part, PartialToolCallContext context) {
        heard(context.streamingHandle(), "", "");
    }

    @Override
    public void onCompleteResponse(ChatResponse complete) {
        response.complete(complete);
    }

    @Override
    public void onError(Throwable error) {
        response.completeExceptionally(error);
    }

    private ChatResponse awaitResponse() throws InterruptedException, ExecutionException, ModelFailure {
        while (true) {
            try {
                return response.get(SILENCE_LIMIT.toNanos() - (System.nanoTime() - lastHeard), TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                if (System.nanoTime() - lastHeard >= SILENCE_LIMIT.toNanos()) {
                    throw failure(ModelFailure.Kind.UNCERTAIN, "did not answer", "it was silent for five minutes");
                }
            }
        }
    }

    private void heard(StreamingHandle stream, String text, String reasoning) {
        lastHeard = System.nanoTime();
        if (response.isDone()) {
            stream.cancel();
        } else {
            listener.onPart(text, reasoning);
        }
    }

    private ModelFailure classify(Throwable error) {
        for (Throwable cause : ExceptionUtils.getThrowableList(error)) {
            if (cause instanceof HttpException http) {
                int status = http.statusCode();
                String advice = status == 401 || status == 403 ? "; check host.apiKey" : "";
                return failure(
                        status == 408 || status == 429 || status >= 500
                                ? ModelFailure.Kind.BUSY
                                : ModelFailure.Kind.REFUSED,
                        "answered HTTP " + status + advice,
                        http.getMessage());
            }
            if (cause instanceof ConnectException
                    || cause instanceof HttpConnectTimeoutException
                    || cause instanceof SSLHandshakeException) {
                return failure(
                        ModelFailure.Kind.NOT_SENT,
                        "cannot be reached at " + route.baseUrl(),
                        requireNonNullElse(cause.getMessage(), "no connection"));
            }
        }
        return failure(ModelFailure.Kind.UNCERTAIN, "broke off", ExceptionUtils.getRootCauseMessage(error));
    }

    private ModelFailure failure(ModelFailure.Kind kind, String what, @Nullable String detail) {
        String reason = StringUtils.normalizeSpace(String.valueOf(detail));
        String masked = route.apiKey() == null ? reason : reason.replace(route.apiKey(), "***");
        return new ModelFailure(
                kind, "The model " + route.model() + " " + what + ": " + StringUtils.abbreviate(masked, MAX_REASON));
    }

    private static OpenAiStreamingChatModel client(HarnessSettings.Route route) {
        return OpenAiStreamingChatModel.builder()
                // Local servers often mishandle the upgrade to HTTP/2.
                .httpClientBuilder(JdkHttpClient.builder()
                        .httpClientBuilder(HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1))
                        .connectTimeout(Duration.ofSeconds(15))
                        .readTimeout(Duration.ofHours(1)))
                .baseUrl(route.baseUrl())
                .apiKey(route.apiKey())
                .modelName(route.model())
                .returnThinking(true)
                .sendThinking(true)
                .build();
    }
}
