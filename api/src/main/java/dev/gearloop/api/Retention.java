package dev.gearloop.api;

/**
 * How far a session's data may be kept. The constants go from the most to the least generous.
 *
 * @since 0.2.0
 */
public enum Retention {
    /** It may be written to {@link PluginContext#memoryRoot}, and so leave this machine. */
    SYNCED,

    /** It may be kept in {@link PluginContext#dataFolder}, and shown only to sessions of its own workspace. */
    LOCAL,

    /** It must not be kept. */
    NONE;

    public Retention stricter(Retention other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
