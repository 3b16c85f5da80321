package dev.gearloop.tasks.backup;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.support.VersionedJson;
import dev.gearloop.tasks.model.LastSeenState;
import dev.gearloop.tasks.model.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** This machine's record of the tasks that it has had in one scheduler. It is never synced. */
record LastSeenFile(Path file, System.Logger logger) {
    private record Row(
            String state,
            int departures,
            @Nullable String taskId,
            @Nullable String limits,
            @Nullable List<String> files,
            @Nullable Integer removals,
            LastSeenState.@Nullable Owner owner) {}

    private record Saved(@Nullable Map<String, Row> tasks) {}

    /** Returns the states by their tasks' keys. */
    Map<String, LastSeenState> read() throws IOException {
        Map<String, LastSeenState> states = new TreeMap<>();
        if (!Files.exists(file)) {
            return states;
        }
        try {
            Map<String, Row> rows =
                    requireNonNullElse(VersionedJson.read(file, Saved.class).tasks(), Map.of());
            rows.forEach((key, row) -> states.put(
                    key,
                    new LastSeenState(
                            State.parse(String.valueOf(row.state())).orElse(State.PENDING),
                            row.departures(),
                            requireNonNullElse(row.taskId(), ""),
                            requireNonNullElse(row.limits(), ""),
                            requireNonNullElse(row.files(), List.of()),
                            requireNonNullElse(row.removals(), 0),
                            Optional.ofNullable(row.owner()))));
        } catch (JacksonException e) {
            logger.log(
                    System.Logger.Level.WARNING,
                    file + " is damaged, so lost tasks wait for a restore by hand: " + e.getOriginalMessage());
        }
        return states;
    }

    void write(Map<String, LastSeenState> states) throws IOException {
        if (states.isEmpty() && !Files.exists(file)) {
            return;
        }
        Map<String, Row> rows = new TreeMap<>();
        states.forEach((key, seen) -> rows.put(
                key,
                new Row(
                        seen.state().label(),
                        seen.departures(),
                        seen.taskId(),
                        seen.limits(),
                        seen.files(),
                        seen.removals(),
                        seen.owner().orElse(null))));
        BackupFolder.replace(file, VersionedJson.encode(new Saved(rows)), BackupFolder.Durability.FLUSHED);
    }
}
