package dev.gearloop.api;

import java.util.Set;

/**
 * A request to be rid of everything of one workspace, as when a customer leaves. Thread-safe.
 *
 * @since 0.2.0
 */
public interface Erasure {
    /** Returns the {@link Session#workspaceKey} whose data must go. */
    String workspaceKey();

    /** Returns the ids of the sessions that the host has seen act under that key. */
    Set<String> sessionIds();

    /** Tells the caller, in one line, of a copy that this plugin cannot reach. */
    void cannotReach(String copy);
}
