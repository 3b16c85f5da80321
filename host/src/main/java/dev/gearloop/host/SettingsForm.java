package dev.gearloop.host;

import java.io.IOException;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The settings of one plugin, or of the harness, as a UI shows and changes them in {@code config.json}. No secret's value
 * leaves a form. Thread-safe. Not for implementing: it may gain methods.
 *
 * @since 0.2.0
 */
public interface SettingsForm {
    /** Returns the plugin's id, or {@code host}. */
    String id();

    /** Returns the JSON Schema of the settings. Each secret is marked {@code writeOnly}. */
    JsonNode schema();

    /**
     * Returns what the file holds now, with a mask in place of each secret.
     *
     * @throws HostException if the file cannot be read
     */
    JsonNode values();

    /** Returns the names of the settings for which the environment or {@link Host.Builder#setting} outranks the file. */
    Set<String> overridden();

    /**
     * Writes some settings into the file, and keeps the user's comments and layout. A null asks for the default. The host
     * applies the change within two seconds, or at {@link Host#reload}.
     *
     * @throws HostException if the settings would be invalid, or the plugin refuses them; nothing is written then
     */
    void save(ObjectNode changes) throws IOException;

    /** Returns whether the plugin can {@link #test} its settings. */
    boolean isTestable();

    /**
     * Has the plugin try its settings with some changes, and returns what it found. Nothing is saved.
     *
     * @throws HostException if they are invalid or do not work
     */
    String test(ObjectNode changes);
}
