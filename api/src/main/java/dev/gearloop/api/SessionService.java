package dev.gearloop.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The conversations that the harness has saved. Thread-safe. */
public interface SessionService {
    /** Whether a session still exists. */
    enum Presence {
        PRESENT,
        GONE,
        /** The harness cannot tell. Never treat this as gone. */
        UNKNOWN
    }

    /** Returns the ids of the saved sessions. */
    List<String> list() throws IOException;

    /** Reads a session, if it exists. */
    Optional<Saved> read(String id) throws IOException;

    default Presence presence(String id) {
        return Presence.UNKNOWN;
    }

    /** A saved session. An embedder implements it; methods that are added later have defaults. */
    interface Saved {
        Path workingDirectory();

        /** Returns the turns that have ended, oldest first, with the ids that {@link Plugin#onTurnEnd} saw. */
        List<Turn> turns();

        default boolean isSubagent() {
            return false;
        }

        /** See {@link Session#workspaceKey}. */
        default Optional<String> workspaceKey() {
            return Optional.empty();
        }

        /** See {@link Session#isConfined}. */
        default boolean isConfined() {
            return false;
        }

        /**
         * Returns where the session ran, if the harness knows for certain. Without it, only {@link PluginContext#provenanceOf}
         * or {@link #isConfined} can show whose the session is, and one that is unknown is kept private.
         *
         * @since 0.2.0
         */
        default Optional<Provenance> provenance() {
            return Optional.empty();
        }
    }
}
