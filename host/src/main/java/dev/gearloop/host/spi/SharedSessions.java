package dev.gearloop.host.spi;

import dev.gearloop.api.Provenance;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The host's record of the sessions whose data may leave their machine. Thread-safe. */
public interface SharedSessions {
    List<Provenance> places(String sessionId) throws IOException;

    void addPlace(String sessionId, Provenance place) throws IOException;

    /** Returns the JSON of the context that a session was given in its workspace, if any is recorded. */
    Optional<String> context(String sessionId, Optional<String> workspaceKey) throws IOException;

    void saveContext(String sessionId, Optional<String> workspaceKey, String json) throws IOException;

    /** Passes every recorded context through a change. */
    void changeContexts(UnaryOperator<String> change) throws IOException;

    /** Drops the contexts of conversations that have been silent for so long that they are probably over. */
    void dropOldContexts() throws IOException;

    Set<String> idsIn(String workspaceKey) throws IOException;

    /** Removes all that is recorded of a workspace. */
    void erase(String workspaceKey) throws IOException;
}
