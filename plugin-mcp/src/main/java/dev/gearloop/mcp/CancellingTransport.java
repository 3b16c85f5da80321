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

/** Tells a server of a cancelled call. The SDK's client neither does so, nor says which id it gave the request. */
final class CancellingTransport implements McpClientTransport {
    private final McpClientTransport inner;
    private final Map<Object, Object> idsByToken = new ConcurrentHashMap<>();

    CancellingTransport(McpClientTransport inner) {
        this.inner = inner;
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

    @Override
    public void setExceptionHandler(Consumer<Throwable> handler) {
        inner.setExceptionHandler(handler);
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
