package dev.gearloop.api;

import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * A call of a tool that is about to run, as {@link Plugin#beforeTool} sees it. Thread-safe.
 *
 * @since 0.2.0
 */
public interface ToolUse {
    /** Who makes a call. */
    enum Caller {
        PERSON,
        MODEL,
        /** A plugin, through the {@link ToolService}. */
        PLUGIN
    }

    Session session();

    Caller caller();

    String toolName();

    /** Returns the id of the plugin that has the tool, or nothing for one of the harness's own. */
    Optional<String> pluginId();

    /** Returns what the tool says about itself. A harness's own tool says nothing. */
    Set<Tool.Trait> traits();

    /** Returns a copy of the arguments. For a plugin's tool they are valid, and have their defaults filled in. */
    JsonNode arguments();
}
