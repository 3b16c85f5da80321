package dev.gearloop.api;

import java.util.Optional;

/**
 * Lets a tool hand its session work that outlasts the call. The turn stays open until the work ends, and the model then
 * replies again in the same turn. The plugin is not replaced while it has such work. Thread-safe.
 */
public interface BackgroundWork {
    /**
     * Holds the session's present turn. Call it from a tool's handler.
     *
     * @param label what the user is told that the turn waits for
     * @param cancel stops the work; it runs at most once, when the user cancels the turn
     * @return nothing if there is no turn to hold, as when a person called the tool
     */
    Optional<Piece> start(Session session, String label, Runnable cancel);

    /** Work that holds a turn. Only its first ending counts. */
    interface Piece {
        /** Ends the work, from any thread, and tells the model how it went. */
        void end(String report);

        /** Ends the work without a report, because the model has already seen the outcome. */
        void withdraw();
    }
}
