package dev.gearloop.host;

import dev.gearloop.api.Plugin;
import tools.jackson.databind.JsonNode;

/** Asks a person whether a model may make a call. */
@FunctionalInterface
public interface Approver {
    /** Runs on the caller's thread, with valid arguments, and may block. An exception denies the call. */
    boolean approve(HostSession session, ToolDescriptor tool, JsonNode arguments);

    /**
     * Asks with the reason that a plugin's {@link Plugin#beforeTool} gave, which is empty if none did. The host calls this
     * method, so override it to show the reason.
     *
     * @since 0.2.0
     */
    default boolean approve(HostSession session, ToolDescriptor tool, JsonNode arguments, String reason) {
        return approve(session, tool, arguments);
    }
}
