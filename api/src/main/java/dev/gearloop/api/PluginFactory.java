package dev.gearloop.api;

import java.util.Optional;

/**
 * The entry point of a plugin. Name the class in {@code META-INF/services/dev.gearloop.api.PluginFactory} and give it a
 * public constructor without arguments.
 */
public interface PluginFactory {
    /**
     * Returns the name of the plugin's settings, data folder and log. It matches {@code [a-z][a-z0-9-]{0,63}}; {@code host}
     * and {@code version} are taken.
     */
    String id();

    /**
     * Creates the plugin: at start, when its jar is replaced, and when its settings change.
     *
     * <p>The new instance is created before the old one closes, and other processes run their own. So be quick, and take
     * no exclusive resource here. If this method throws, the plugin is reported as failed and the old instance, if any,
     * keeps running.
     */
    Plugin create(PluginContext context);

    /**
     * Returns the record that describes the plugin's settings. It follows the rules for a tool's input (see {@link Tool}),
     * and the host checks the user's settings against it before {@link #create}.
     */
    default Optional<Class<? extends Record>> settingsType() {
        return Optional.empty();
    }

    /**
     * Returns whether the plugin implements {@link Plugin#retention}. While such a plugin does not run, or its settings
     * are not understood, nothing of any session may be kept.
     *
     * @since 0.2.0
     */
    default boolean hasRetentionRules() {
        return false;
    }

    /**
     * Returns whether the plugin may implement {@link Plugin#beforeTool} or {@link Plugin#afterTool}. While such a plugin
     * cannot be loaded, or cannot start with its present settings, every call of every tool is denied.
     *
     * @since 0.2.0
     */
    default boolean interceptsTools() {
        return false;
    }

    /**
     * Runs before a form saves settings. It is for a mistake that should be refused there, although the plugin can start with
     * it. Use no network; the time limit is 30 seconds.
     *
     * @throws ToolException to refuse them; name the setting first, so that the form can show the cause at its field
     * @since 0.2.0
     */
    default void checkSettings(ProposedSettings proposed) {}

    /**
     * Tries settings out, as by connecting to the server that they name, and returns what it found. It must change nothing. A
     * form offers this if the factory overrides it. The time limit is one minute.
     *
     * @throws ToolException if they do not work
     * @since 0.2.0
     */
    default String testSettings(ProposedSettings proposed) {
        throw new ToolException("unsupported", "These settings cannot be tested");
    }
}
