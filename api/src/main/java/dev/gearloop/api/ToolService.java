package dev.gearloop.api;

import java.util.List;

/**
 * Lets a plugin call tools, its own or another plugin's. The host always offers it. Thread-safe.
 *
 * @since 0.2.0
 */
public interface ToolService {
    /**
     * Calls a tool as a session, and waits for it. A failure is an outcome, never an exception.
     *
     * <p>The call is treated as a model's is, whoever began it: it passes every {@link Plugin#beforeTool}, may need a
     * person's approval, and cannot reach a tool that is for UIs only. It is cancelled with the hook or call that makes it,
     * whose own time limit stands still while a person is asked. Calls may nest 8 deep.
     *
     * @param session the one that the host gave the hook or the call that is running
     * @param arguments JSON text, a JSON tree, a map or a record
     * @throws IllegalArgumentException if the session is not one that the host gave
     */
    ToolOutcome call(Session session, String tool, Object arguments);

    /** Returns the names of the tools that {@link #call} can reach in a session. */
    List<String> names(Session session);
}
