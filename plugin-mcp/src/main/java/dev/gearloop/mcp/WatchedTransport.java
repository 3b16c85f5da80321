package dev.gearloop.mcp;

import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/**
 * Adds what the SDK's client lacks. It tells a server of no cancelled call, and does not say which id it gave the request.
 * When a stream breaks, it lets the request wait until its time is up.
 */
final class WatchedTransport implements McpClientTransport {
    private final McpClientTransport inner;
    private final Runnable onTrouble;
    private final Map<Object, Object> idsByToken = new ConcurrentHashMap<>();

    WatchedTransport(McpClientTransport inner, Runnable onTrouble) {
        this.inner = inner;
        this.onTrouble = onTrouble;
    }

    /** Cancels the call that has a progress token. A server that cannot be told any more has nothing to cancel. */
    void cancel(String token) {
        Object id = idsByToken.get(token);
        if (id != null) {
            inner.sendMessage(new McpSchema.JSONRPCNotification("notifications/cancelled", Map.of("requestId", id)))
                    .onErrorComplete()
                    .subscribe();
        }
    }

    void forget(String token) {
        idsByToken.remove(token);
    }

    @Override
    public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
        if (message instanceof McpSchema.JSONRPCRequest request
                && request.params() instanceof McpSchema.CallToolRequest call) {
            idsByToken.put(call.progressToken(), request.id());
        }
        return inner.sendMessage(message);
    }

    @Override
    public Mono<Void> connect(Function<Mono<McpSchema.JSONRPCMessage>, Mono<McpSchema.JSONRPCMessage>> handler) {
        return inner.connect(handler);
    }

    // The SDK's own handler fails every request alike when a session expires, also the one that is safe to repeat.
    @Override
    public void setExceptionHandler(Consumer<Throwable> unused) {
        inner.setExceptionHandler(failure -> onTrouble.run());
    }

    @Override
    public Mono<Void> closeGracefully() {
        return inner.closeGracefully();
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return inner.unmarshalFrom(data, type);
    }

    @Override
    public List<String> protocolVersions() {
        return inner.protocolVersions();
    }
}
