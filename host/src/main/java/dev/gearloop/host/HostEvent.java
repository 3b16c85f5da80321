package dev.gearloop.host;

import dev.gearloop.api.ToolUse;
import java.time.Duration;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * Something that the host has done, for metrics or an audit. Immutable. Not for implementing: it may gain methods.
 *
 * @since 0.2.0
 */
public interface HostEvent {
    /** What was done. Later releases may add kinds. */
    enum Kind {
        /** A call of a tool, also one that was refused. Its time includes any wait for approval. */
        CALL,
        HOOK,
        /** A plugin was started, or it or its jar failed to load. */
        LOAD,
        UNLOAD
    }

    Kind kind();

    /** Returns the name of the tool or the hook, or else that of the jar or the factory's class. */
    String name();

    /** Returns the plugin concerned, unless the call or the jar failed before one was known. */
    Optional<String> pluginId();

    Optional<String> sessionId();

    /** Returns who made a call. */
    Optional<ToolUse.Caller> caller();

    /** Returns the valid arguments that a call ran with, or would have, with secret settings masked. */
    Optional<JsonNode> arguments();

    Duration duration();

    /** Returns {@code ok}, or the failure's code, as in {@link ToolResult.Failure}. */
    String outcome();
}
