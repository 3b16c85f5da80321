package dev.gearloop.api;

import java.util.Optional;

/**
 * Says that somebody wants tools. See {@link Plugin#onToolLookup}.
 *
 * @since 0.2.0
 */
public interface ToolLookup {
    /** Returns the name that was asked for and that no plugin has, or nothing if all tools are being listed. */
    Optional<String> name();
}
