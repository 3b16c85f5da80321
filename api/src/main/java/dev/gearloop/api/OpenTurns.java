package dev.gearloop.api;

import java.io.IOException;
import java.util.function.Predicate;

/**
 * The turns that a harness holds on disk until they end. A harness that holds none need not offer it. Thread-safe.
 *
 * @since 0.2.0
 */
public interface OpenTurns {
    /**
     * Removes the text of each turn that has an unwanted message. No plugin will see such a turn end. Call it when you
     * erase something, which that turn would otherwise bring back.
     */
    void discard(Predicate<String> unwanted) throws IOException;
}
