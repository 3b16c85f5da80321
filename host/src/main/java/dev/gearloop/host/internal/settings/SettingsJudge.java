package dev.gearloop.host.internal.settings;

import dev.gearloop.host.HostException;

/** What a plugin has to say about settings before they are saved. A refusal is a {@link HostException}. */
public interface SettingsJudge {
    /** For the harness's own settings, which no plugin has. */
    SettingsJudge NONE = new SettingsJudge() {};

    default void check(Record settings) {}

    default boolean canTest() {
        return false;
    }

    default String test(Record settings) {
        throw new HostException("These settings cannot be tested");
    }
}
