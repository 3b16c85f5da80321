package dev.gearloop.host;

import dev.gearloop.api.Tool;
import java.util.Optional;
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

    /**
     * Returns whether the tool has a trait, or nothing if it does not say.
     *
     * @since 0.2.0
     */
    default Optional<Boolean> hint(Tool.Trait trait) {
        return traits().contains(trait) ? Optional.of(true) : Optional.empty();
    }

    /**
     * Returns whether the text of its result is meant to become the user's turn.
     *
     * @since 0.2.0
     */
    default boolean isPrompt() {
        return false;
    }
}
