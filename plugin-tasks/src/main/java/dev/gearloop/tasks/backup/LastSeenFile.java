package dev.gearloop.tasks.backup;

import dev.gearloop.tasks.model.LastSeenState;
import dev.gearloop.tasks.model.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** This machine's notes of the tasks that it armed, by key. */
record LastSeenFile(Path file, System.Logger logger) {
    private static final int VERSION = 1;

    Map<String, LastSeenState> read() throws IOException {
        Map<String, LastSeenState> lastSeen = new TreeMap<>();
        try {
            JsonNode saved = Files.exists(file)
                    ? JsonMapper.shared().readTree(Files.readAllBytes(file))
                    : MissingNode.getInstance();
            if (saved.path("version").asInt(0) > VERSION) {
                throw new IOException(file + " was written by a newer Gearloop");
            }
            saved.path("tasks")
                    .forEachEntry((key, noted) -> lastSeen.put(
                            key,
                            new LastSeenState(
                                    State.parse(noted.path("state").asString()).orElse(State.PENDING),
                                    noted.path("departures").asInt(0))));
        } catch (JacksonException e) {
            logger.log(
                    System.Logger.Level.WARNING,
                    file + " is damaged, so lost tasks wait for a restore by hand: " + e.getOriginalMessage());
        }
        return lastSeen;
    }

    void write(Map<String, LastSeenState> lastSeen) throws IOException {
        ObjectNode saved = JsonNodeFactory.instance.objectNode().put("version", VERSION);
        lastSeen.forEach((key, noted) -> saved.withObjectProperty("tasks")
                .putObject(key)
                .put("state", noted.state().label())
                .put("departures", noted.departures()));
        if (!lastSeen.isEmpty() || Files.exists(file)) {
            BackupFolder.replace(file, saved.toString(), true);
        }
    }
}
