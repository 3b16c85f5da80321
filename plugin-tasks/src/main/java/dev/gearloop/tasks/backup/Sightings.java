package dev.gearloop.tasks.backup;

import dev.gearloop.tasks.model.Sighting;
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
record Sightings(Path file, System.Logger logger) {
    private static final int VERSION = 1;

    Map<String, Sighting> read() throws IOException {
        Map<String, Sighting> sightings = new TreeMap<>();
        try {
            JsonNode saved = Files.exists(file)
                    ? JsonMapper.shared().readTree(Files.readAllBytes(file))
                    : MissingNode.getInstance();
            if (saved.path("version").asInt(0) > VERSION) {
                throw new IOException(file + " was written by a newer Gearloop");
            }
            saved.path("tasks")
                    .forEachEntry((key, noted) -> sightings.put(
                            key,
                            new Sighting(
                                    State.parse(noted.path("state").asString()).orElse(State.PENDING),
                                    noted.path("departures").asInt(0))));
        } catch (JacksonException e) {
            logger.log(
                    System.Logger.Level.WARNING,
                    file + " is damaged, so lost tasks wait for a restore by hand: " + e.getOriginalMessage());
        }
        return sightings;
    }

    void write(Map<String, Sighting> sightings) throws IOException {
        ObjectNode saved = JsonNodeFactory.instance.objectNode().put("version", VERSION);
        sightings.forEach((key, noted) -> saved.withObjectProperty("tasks")
                .putObject(key)
                .put("state", noted.state().label())
                .put("departures", noted.departures()));
        if (!sightings.isEmpty() || Files.exists(file)) {
            BackupFolder.replace(file, saved.toString(), true);
        }
    }
}
