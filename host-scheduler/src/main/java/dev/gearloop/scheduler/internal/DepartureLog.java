package dev.gearloop.scheduler.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.gearloop.api.ScheduleService;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Json;
import dev.gearloop.support.VersionedJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.core.JacksonException;

/** Why tasks left. It is a file of its own, so that it outlives a wiped store. Written under the store's lock. */
record DepartureLog(Path file) {

    void add(List<TaskEdit.Departed> departed) throws IOException {
        if (!departed.isEmpty()) {
            // The break comes first, so that a line torn by a crash cannot swallow this one.
            String lines = departed.stream()
                    .map(left -> "\n" + Json.MAPPER.writeValueAsString(DepartureRecord.of(left)))
                    .collect(joining());
            DurableFiles.append(file, lines.getBytes(UTF_8));
        }
    }

    List<ScheduleService.Departure> read() throws IOException {
        List<ScheduleService.Departure> departures = new ArrayList<>();
        String content = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        for (String text : content.strip().lines().toList()) {
            try {
                DepartureRecord line = Json.MAPPER.readValue(text, DepartureRecord.class);
                VersionedJson.requireSupported(file, line.version());
                departures.add(line.toDeparture());
            } catch (JacksonException torn) {
                // The change that this line announced was never made: the store is written after it.
            }
        }
        return departures;
    }

    /** Drops every line of some sessions. */
    void erase(Set<String> sessionIds) throws IOException {
        if (!sessionIds.isEmpty() && Files.exists(file)) {
            // As text, so that a torn line goes too.
            List<String> fields = sessionIds.stream()
                    .map(id -> "\"sessionId\":" + Json.MAPPER.writeValueAsString(id))
                    .toList();
            String kept = new String(Files.readAllBytes(file), UTF_8)
                    .lines()
                    .filter(line -> fields.stream().noneMatch(line::contains))
                    .collect(joining("\n"));
            DurableFiles.replace(file, kept.getBytes(UTF_8));
        }
    }
}
