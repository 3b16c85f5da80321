package dev.gearloop.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A running {@code gearloop mcp}, line by line. */
public final class McpClient implements AutoCloseable {
    public final Process process;
    public final JsonNode greeting;
    private final BufferedReader replies;
    private final Writer requests;
    private int lastId;

    public McpClient(Gearloop gearloop, String... options) throws IOException {
        this(gearloop, Map.of(), options);
    }

    /** Starts a client whose user allows whatever is asked. */
    public static McpClient approving(Gearloop gearloop, String... options) throws IOException {
        return new McpClient(gearloop, Map.of("elicitation", Map.of()), options);
    }

    private McpClient(Gearloop gearloop, Map<String, Object> capabilities, String... options) throws IOException {
        process = gearloop.command(
                        Stream.concat(Stream.of("mcp"), Stream.of(options)).toArray(String[]::new))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        replies = process.inputReader(UTF_8);
        requests = process.outputWriter(UTF_8);
        send(
                "initialize",
                Map.of(
                        "protocolVersion",
                        "2025-11-25",
                        "capabilities",
                        capabilities,
                        "clientInfo",
                        Map.of("name", "test", "version", "1")));
        greeting = next().path("result");
        line("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}");
    }

    public void line(String text) throws IOException {
        requests.write(text + "\n");
        requests.flush();
    }

    public int send(String method, Object parameters) throws IOException {
        line(Gearloop.JSON.writeValueAsString(
                Map.of("jsonrpc", "2.0", "id", ++lastId, "method", method, "params", parameters)));
        return lastId;
    }

    public int start(String tool, Object arguments) throws IOException {
        return send(
                "tools/call", Map.of("name", tool, "arguments", arguments, "_meta", Map.of("progressToken", "token")));
    }

    /** Returns the next message, or a missing node at the end. */
    public JsonNode next() throws IOException {
        return Gearloop.JSON.readTree(requireNonNullElse(replies.readLine(), ""));
    }

    public JsonNode call(String tool, Object arguments) throws IOException {
        start(tool, arguments);
        JsonNode message = next();
        while (message.has("method")) {
            if (message.get("method").asString().equals("elicitation/create")) {
                line(Gearloop.JSON.writeValueAsString(
                        Map.of("jsonrpc", "2.0", "id", message.get("id"), "result", Map.of("action", "accept"))));
            }
            message = next();
        }
        return message.path("result");
    }

    public JsonNode value(String tool, Object arguments) throws IOException {
        JsonNode result = call(tool, arguments);
        assertThat(result.path("isError").asBoolean(true)).as(result.toString()).isFalse();
        return result.path("structuredContent");
    }

    public void endInput() throws IOException {
        requests.close();
    }

    @Override
    public void close() throws IOException {
        endInput();
        assertThat(process.onExit().join().exitValue()).isZero();
    }
}
