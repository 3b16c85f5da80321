package dev.gearloop.host;

import tools.jackson.databind.JsonNode;

/** Asks a person whether a model may make a call. */
@FunctionalInterface
public interface Approver {
    /** Runs on the caller's thread, with valid arguments, and may block. An exception denies the call. */
    boolean approve(HostSession session, ToolDescriptor tool, JsonNode arguments);
}
