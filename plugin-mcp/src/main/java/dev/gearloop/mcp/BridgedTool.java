package dev.gearloop.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.gearloop.api.Tool;
import java.time.Duration;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** Describes a server's tool to the host. */
final class BridgedTool {
    private static final int MAX_NAME = 64;
    private static final int DIGEST_LENGTH = 8;
    private static final int KEPT_OF_A_LONG_NAME = MAX_NAME - DIGEST_LENGTH - 1;

    record Arguments(JsonNode json) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        Arguments {}
    }

    private BridgedTool() {}

    static boolean mayBelongTo(String server, String toolName) {
        String prefix = safe(server) + "_";
        return toolName.regionMatches(0, prefix, 0, Math.min(prefix.length(), KEPT_OF_A_LONG_NAME));
    }

    static Tool.Builder<?, ?> describe(BridgedServer server, RemoteTool remote) {
        Tool.Builder<Arguments, BridgedResult> tool = Tool.builder(
                        name(server.name(), remote.name()), Arguments.class, BridgedResult.class)
                .description(remote.description())
                .inputSchema(ServerSchemas.readable(remote.inputSchema()).toString())
                .outputSchema(remote.outputSchema()
                        .map(ServerSchemas::readable)
                        .map(JsonNode::toString)
                        .orElse("{\"type\":\"object\"}"))
                .timeLimit(Duration.ofSeconds(server.settings().timeoutSeconds()))
                .handler(
                        (arguments, call) -> BridgedResult.of(server.call(remote.name(), arguments.json(), call), call))
                .render((arguments, result) -> result.text());
        if (remote.hint("readOnlyHint").orElse(false)) {
            tool.readOnly();
        } else {
            remote.hint("destructiveHint").ifPresent(destructive -> {
                if (destructive) {
                    tool.destructive();
                } else {
                    tool.nonDestructive();
                }
            });
            if (!server.settings().trusted()) {
                tool.needsApproval();
            }
        }
        if (remote.hint("idempotentHint").orElse(false)) {
            tool.idempotent();
        }
        return remote.hint("openWorldHint")
                .map(open -> open ? tool.openWorld() : tool.closedWorld())
                .orElse(tool);
    }

    /** Returns a name that every model provider takes. */
    private static String name(String server, String tool) {
        String name = safe(server) + "_" + safe(tool);
        return name.length() <= MAX_NAME
                ? name
                : name.substring(0, KEPT_OF_A_LONG_NAME) + "_"
                        + UUID.nameUUIDFromBytes(name.getBytes(UTF_8))
                                .toString()
                                .substring(0, DIGEST_LENGTH);
    }

    private static String safe(String name) {
        return name.replaceAll("[^A-Za-z0-9_-]", "_");
    }
}
