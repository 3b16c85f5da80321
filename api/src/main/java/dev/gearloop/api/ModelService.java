package dev.gearloop.api;

import java.io.IOException;
import java.util.List;

/** The harness's models, for a plugin's own work. Requests and answers belong to no session. Thread-safe. */
public interface ModelService {
    /** Returns the names of the models that can be asked now, the best first. There may be none. */
    List<String> routes();

    /**
     * Asks a model once, without tools, and waits for its whole answer.
     *
     * @throws IOException if the route is unknown or gives no answer; the message says why
     */
    String complete(String route, String instructions, String input) throws IOException, InterruptedException;

    /**
     * Returns what a status should say about these models, a line each, such as how much of an allowance is used.
     *
     * @since 0.2.0
     */
    default List<String> usage() {
        return List.of();
    }
}
