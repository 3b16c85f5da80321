package dev.gearloop.connect.mcp;

import dev.gearloop.core.program.Streams;
import dev.gearloop.support.Json;
import dev.gearloop.support.Lines;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerTransport;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** A line of JSON per message. The SDK's own transport loses replies in bursts, and stalls after a malformed line. */
final class StdioTransport implements McpServerTransport {
    private static final int MAX_LINE_BYTES = 16 * 1024 * 1024;

    private final InputStream in;
    private final PrintStream out;

    StdioTransport(Streams streams) {
        in = new BufferedInputStream(streams.in());
        out = streams.out();
    }

    /** Returns the next message, or nothing at the end of input. A line that is none is answered here. */
    Optional<McpSchema.JSONRPCMessage> read() throws IOException {
        for (byte[] line = Lines.next(in, MAX_LINE_BYTES); line != null; line = Lines.next(in, MAX_LINE_BYTES)) {
            try {
                JsonNode json = line.length > MAX_LINE_BYTES
                        ? NullNode.getInstance()
                        : JsonMapper.shared().readTree(line);
                Object id = json.path("id").isString() || json.path("id").isNumber()
                        ? Json.MAPPER.treeToValue(json.get("id"), Object.class)
                        : null;
                if (json.path("method").isString()) {
                    String method = json.get("method").asString();
                    JsonNode parameters =
                            json.path("params").isObject() ? json.get("params") : Json.MAPPER.createObjectNode();
                    return Optional.of(
                            id == null
                                    ? new McpSchema.JSONRPCNotification(method, parameters)
                                    : new McpSchema.JSONRPCRequest(method, id, parameters));
                }
                if (id != null && (json.has("result") || json.has("error"))) {
                    return Optional.of(Json.MAPPER.treeToValue(json, McpSchema.JSONRPCResponse.class));
                }
                if (!json.isMissingNode()) {
                    refuse(
                            id,
                            McpSchema.ErrorCodes.INVALID_REQUEST,
                            "A message must be one JSON-RPC object of at most 16 MB");
                }
            } catch (JacksonException e) {
                refuse(null, McpSchema.ErrorCodes.PARSE_ERROR, "The line is not valid JSON: " + Json.explain(e));
            }
        }
        return Optional.empty();
    }

    void refuse(@Nullable Object id, int code, String message) {
        ObjectNode response = Json.MAPPER
                .createObjectNode()
                .put("jsonrpc", McpSchema.JSONRPC_VERSION)
                .putPOJO("id", id);
        response.putObject("error").put("code", code).put("message", message);
        write(response);
    }

    @Override
    public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
        return Mono.fromRunnable(() -> write(message));
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return Json.MAPPER.convertValue(data, Json.MAPPER.constructType(type.getType()));
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.empty();
    }

    private void write(Object message) {
        out.writeBytes(ArrayUtils.add(Json.MAPPER.writeValueAsBytes(message), (byte) '\n'));
    }
}
