package dev.gearloop.scheduler.internal;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.host.PathLocks;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.FileStamp;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The tasks of one home, in a file that several processes share. */
final class FileTaskStore implements TaskStore {
    private static final int VERSION = 1;

    record Unit(String name, int version) {}

    record Tables(@Nullable Map<String, TaskRow> tasks) {}

    record Content(Unit unit, @Nullable Tables tables) {}

    private record Snapshot(FileStamp stamp, Map<String, TaskRow> rows) {}

    private final Path file;
    private final DepartureLog departures;
    private volatile @Nullable Snapshot cached;

    FileTaskStore(Path home) {
        file = home.resolve("storages/schedule.json");
        departures = new DepartureLog(home.resolve("storages/schedule-departures.jsonl"));
    }

    @Override
    public Map<String, TaskRow> read() throws IOException {
        FileStamp stamp = FileStamp.withChangeTime(file);
        Snapshot snapshot = cached;
        if (snapshot == null || !snapshot.stamp().equals(stamp)) {
            snapshot = new Snapshot(stamp, parse());
            cached = snapshot;
        }
        return snapshot.rows();
    }

    @Override
    public List<ScheduleService.Departure> departures() throws IOException {
        if (!Files.exists(departures.file())) {
            return List.of();
        }
        // Under the lock, so that a departure is never seen while its task is still in the catalog.
        try (PathLock ignored = PathLocks.acquire(file)) {
            return departures.read();
        }
    }

    @Override
    public <T> T update(Change<T> change) throws IOException {
        try (PathLock ignored = PathLocks.acquire(file)) {
            // Not from the cache: two replacements within one clock tick can share a stamp.
            Map<String, TaskRow> before = parse();
            TaskEdit edit = new TaskEdit(before);
            T result = change.apply(edit);
            departures.add(edit.departed());
            departures.erase(edit.erasedSessions());
            Map<String, TaskRow> rows = edit.rows();
            if (!rows.equals(before)) {
                DurableFiles.replace(
                        file,
                        Json.MAPPER
                                .writerWithDefaultPrettyPrinter()
                                .writeValueAsBytes(new Content(new Unit("schedule", VERSION), new Tables(rows))));
                cached = new Snapshot(FileStamp.withChangeTime(file), rows);
            }
            return result;
        }
    }

    private Map<String, TaskRow> parse() throws IOException {
        try {
            JsonNode json = Json.MAPPER.readTree(Files.readAllBytes(file));
            JsonNode version = json.at("/unit/version");
            if (version.asInt(0) != VERSION) {
                throw new IOException(file
                        + (version.isNumber()
                                ? " has format version " + version + ", which this Gearloop does not know"
                                : " is not a schedule store; fix it, or move it away"));
            }
            Tables tables = Json.MAPPER.treeToValue(json, Content.class).tables();
            Map<String, TaskRow> rows = tables == null || tables.tasks() == null ? Map.of() : tables.tasks();
            rows.values().forEach(TaskRow::task);
            return rows;
        } catch (NoSuchFileException none) {
            return Map.of();
        } catch (RuntimeException e) {
            String reason = e instanceof JacksonException json ? Json.explain(json) : e.getMessage();
            throw new IOException(file + " is damaged; fix it, or move it away: " + reason, e);
        }
    }
}
