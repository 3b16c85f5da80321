package dev.gearloop.mcp;

import dev.gearloop.support.Json;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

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

    /** The SDK refuses a whole list or result for one odd item in it. */
    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        JsonNode json = Json.MAPPER.valueToTree(data);
        if (type.getType() == McpSchema.ListToolsResult.class && json.path("tools") instanceof ArrayNode tools) {
            tools.valueStream()
                    .filter(tool -> !fits(tool, McpSchema.Tool.class))
                    .filter(JsonNode::isObject)
                    .forEach(tool -> tool.asObject().retain("name", "description", "inputSchema"));
            tools.removeIf(tool -> !fits(tool, McpSchema.Tool.class));
        }
        if (type.getType() == McpSchema.CallToolResult.class && json.path("content") instanceof ArrayNode parts) {
            for (int index = 0; index < parts.size(); index++) {
                if (!fits(parts.get(index), McpSchema.Content.class)) {
                    parts.set(
                            index,
                            parts.objectNode()
                                    .put("type", "text")
                                    .put(
                                            "text",
                                            "[A part of the type "
                                                    + parts.get(index).path("type") + " is left out]"));
                }
            }
        }
        return inner.unmarshalFrom(json, type);
    }

    @Override
    public List<String> protocolVersions() {
        return inner.protocolVersions();
    }

    private static boolean fits(JsonNode json, Class<?> type) {
        try {
            return Transports.MAPPER.convertValue(json, type) != null;
        } catch (RuntimeException e) {
            return false;
        }
    }
}
