package dev.gearloop.tasks.backup;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Writes one line of JSON to the run log for each backup or restore. */
final class PassLog {
    private PassLog() {}

    static void write(System.Logger logger, String pass, Map<String, Integer> counts, List<String> errors) {
        ObjectNode line = JsonNodeFactory.instance
                .objectNode()
                .put("pass", pass)
                .put("outcome", errors.isEmpty() ? "ok" : "failed");
        new TreeMap<>(counts).forEach(line::put);
        errors.stream().findFirst().ifPresent(error -> line.put("error", error));
        logger.log(errors.isEmpty() ? System.Logger.Level.INFO : System.Logger.Level.ERROR, line.toString());
    }
}
