package dev.gearloop.api;

import java.util.Map;

/**
 * Settings that a person has entered in a form, and that are not saved yet. Thread-safe. Only the host implements it.
 *
 * @since 0.2.0
 */
public interface ProposedSettings {
    /**
     * Returns the settings as they would be.
     *
     * @throws ClassCastException if {@code type} is not the factory's {@link PluginFactory#settingsType}
     */
    <S extends Record> S settings(Class<S> type);

    /** See {@link PluginContext#environment}. */
    Map<String, String> environment();
}
