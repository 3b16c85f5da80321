package dev.gearloop.connect.mcp;

import dev.gearloop.host.Approver;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolDescriptor;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Asks an MCP client's user for approval. */
final class Elicitation implements Approver {
    private final Supplier<McpServerSession> protocol;
    private final CompletableFuture<Boolean> endOfInput = new CompletableFuture<>();
    private volatile boolean supported;

    Elicitation(Supplier<McpServerSession> protocol) {
        this.protocol = protocol;
    }

    void learnOf(McpSchema.@Nullable ClientCapabilities client) {
        supported = client != null && client.elicitation() != null;
    }

    /** Ends the wait for answers that can no longer come. */
    void denyFromNowOn() {
        endOfInput.complete(true);
    }

    @Override
    public boolean approve(HostSession session, ToolDescriptor tool, JsonNode arguments) {
        return approve(session, tool, arguments, "");
    }

    @Override
    public boolean approve(HostSession session, ToolDescriptor tool, JsonNode arguments, String reason) {
        if (!supported) {
            throw new IllegalStateException("this MCP client cannot put a question to its user");
        }
        Map<String, Object> question = Map.of(
                "message",
                (reason + "\nAllow " + tool.name() + " " + arguments + "?").strip(),
                "requestedSchema",
                Map.of("type", "object", "properties", Map.of()));
        JsonNode answer = protocol.get()
                .sendRequest(McpSchema.METHOD_ELICITATION_CREATE, question, new TypeRef<JsonNode>() {})
                .takeUntilOther(Mono.fromFuture(endOfInput, true))
                .block();
        return answer != null && answer.path("action").asString("").equals("accept");
    }
}
