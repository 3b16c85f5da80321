package dev.gearloop.models;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.core.history.ReasoningState;
import dev.gearloop.core.history.ToolRequest;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.net.ssl.SSLHandshakeException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One streamed request and its reply. */
final class StreamingRequest implements StreamingChatResponseHandler {
    private final Endpoint endpoint;
    private final HttpClient http;
    private final Duration silenceLimit;
    private final Models.Listener listener;
    private final CompletableFuture<ChatResponse> response = new CompletableFuture<>();
    private volatile boolean begun;

    StreamingRequest(Endpoint endpoint, HttpClient http, Duration silenceLimit, Models.Listener listener) {
        this.endpoint = endpoint;
        this.http = http;
        this.silenceLimit = silenceLimit;
        this.listener = listener;
    }

    Models.Reply run(Protocol protocol, Models.Request request) throws ModelFailure, InterruptedException {
        Consumer<ObjectNode> completeBody = body -> {
            protocol.completeBody(body, Requests.replies(request));
            Optional.ofNullable(endpoint.route().extraBody()).ifPresent(extra -> merge(body, extra));
        };
        try (Connection connection = new Connection(http, completeBody, protocol::onEvent)) {
            send(protocol, connection, request);
            connection.awaitEnd(silenceLimit);
            return reply(protocol);
        } catch (TimeoutException e) {
            throw endpoint.failure(
                    ModelFailure.Kind.UNCERTAIN,
                    "did not answer: it was silent for " + silenceLimit.toSeconds() + " s");
        } catch (ExecutionException e) {
            throw classify(e, protocol.ending());
        } finally {
            response.cancel(false);
        }
    }

    /** Returns whether the listener has heard a part of the reply. */
    boolean hasBegun() {
        return begun;
    }

    @Override
    public void onPartialResponse(String text) {
        heard(text, "");
    }

    @Override
    public void onPartialThinking(PartialThinking part) {
        heard("", part.text());
    }

    @Override
    public void onCompleteResponse(ChatResponse complete) {
        response.complete(complete);
    }

    @Override
    public void onError(Throwable error) {
        response.completeExceptionally(error);
    }

    private void send(Protocol protocol, Connection connection, Models.Request request) throws ModelFailure {
        try {
            protocol.model(endpoint, connection).chat(Requests.of(request), this);
            // Some of LangChain4j's clients report their own faults in place of throwing them.
            if (!connection.isSent()) {
                response.getNow(null);
                throw new IllegalStateException("no request was made");
            }
        } catch (RuntimeException e) {
            throw endpoint.failure(ModelFailure.Kind.NOT_SENT, "cannot be asked: " + rootCause(e));
        }
    }

    private Models.Reply reply(Protocol protocol) throws ModelFailure, ExecutionException, InterruptedException {
        ChatResponse complete = response.isDone() ? response.get() : null;
        if (complete != null && complete.tokenUsage() != null) {
            listener.onTokens(protocol.count(complete.tokenUsage()));
        }
        if (complete == null || !protocol.ending().equals(Ending.WHOLE)) {
            throw failure(protocol.ending().equals(Ending.WHOLE) ? Ending.UNSAID : protocol.ending());
        }
        AiMessage message = complete.aiMessage();
        return new Models.Reply(
                requireNonNullElse(message.text(), ""),
                requireNonNullElse(message.thinking(), ""),
                calls(message),
                new ReasoningState(endpoint.owner(), protocol.reasoningState()));
    }

    private static List<ToolRequest> calls(AiMessage message) {
        Set<String> ids = new HashSet<>();
        List<ToolRequest> calls = new ArrayList<>();
        for (ToolExecutionRequest call : message.toolExecutionRequests()) {
            boolean hasOwnId = StringUtils.isNotBlank(call.id()) && ids.add(call.id());
            calls.add(new ToolRequest(
                    hasOwnId ? call.id() : ForeignMessages.callId(UUID.randomUUID()),
                    requireNonNullElse(call.name(), ""),
                    requireNonNullElse(call.arguments(), "").replaceFirst("^null$", "{}")));
        }
        return calls;
    }

    private void heard(String text, String reasoning) {
        if (!response.isDone()) {
            begun = true;
            listener.onPart(text, reasoning);
        }
    }

    private ModelFailure classify(Throwable error, Ending ending) {
        for (Throwable cause : ExceptionUtils.getThrowableList(error)) {
            if (cause instanceof ProviderError refusal) {
                return refusal.toFailure(endpoint);
            }
            if (cause instanceof ConnectException
                    || cause instanceof HttpConnectTimeoutException
                    || cause instanceof SSLHandshakeException
                    || String.valueOf(cause.getMessage()).startsWith("Tunnel failed")) {
                return endpoint.failure(
                        ModelFailure.Kind.NOT_SENT,
                        "cannot be reached at " + endpoint.route().address() + ": "
                                + requireNonNullElse(cause.getMessage(), "no connection"));
            }
        }
        if (!ending.equals(Ending.WHOLE) && !ending.equals(Ending.UNSAID)) {
            return failure(ending);
        }
        return endpoint.failure(
                ModelFailure.Kind.UNCERTAIN,
                error.getCause() instanceof IOException || error.getCause() instanceof CompletionException
                        ? "broke off: the connection was lost. Write again to retry"
                        : "sent an answer that cannot be read: " + rootCause(error));
    }

    private ModelFailure failure(Ending ending) {
        return endpoint.failure(ending.kind(), endpoint.quote(ending.reason()));
    }

    private String rootCause(Throwable error) {
        Throwable root = ExceptionUtils.getRootCause(error);
        return endpoint.quote(requireNonNullElse(root.getMessage(), root.toString()));
    }

    /** Merges objects field by field, and takes a null for a field's removal. */
    private static void merge(ObjectNode body, JsonNode extra) {
        extra.forEachEntry((name, value) -> {
            if (value.isNull()) {
                body.remove(name);
            } else if (value.isObject() && body.get(name) instanceof ObjectNode inner) {
                merge(inner, value);
            } else {
                body.set(name, value.deepCopy());
            }
        });
    }
}
