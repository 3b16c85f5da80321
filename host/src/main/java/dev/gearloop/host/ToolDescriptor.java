package dev.gearloop.host;

import dev.gearloop.api.Tool;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** What a model or a UI needs to know about a tool. Not for implementing: it may gain methods. */
public interface ToolDescriptor {
    String name();

    String description();

    String pluginId();

    Set<Tool.Trait> traits();

    /** Returns a JSON Schema with an object root and no {@code $ref}. */
    JsonNode inputSchema();

    /** Returns a JSON Schema with an object root and no {@code $ref}. */
    JsonNode outputSchema();
}
