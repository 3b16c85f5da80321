package dev.gearloop.tasks.source;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.SessionService;
import dev.gearloop.api.TaskDetails;
import dev.gearloop.tasks.model.LiveSchedule;
import dev.gearloop.tasks.model.LiveTask;
import dev.gearloop.tasks.model.TaskRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** DeepSeek Harness's store. It is never written: that harness overwrites outside edits. */
public record DshSource(Path file) implements TaskSource {
    static final String NAME = "dsh";
    private static final long MAX_BYTES = 32L * 1024 * 1024;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean exists() {
        return true;
    }

    @Override
    public Optional<ScheduleService> scheduler() {
        return Optional.empty();
    }

    @Override
    public LiveSchedule read() throws IOException {
        List<LiveTask> tasks = new ArrayList<>();
        Optional<Set<String>> sessions = sessions();
        try {
            for (JsonNode row : Files.notExists(file) ? MissingNode.getInstance() : rows()) {
                String owner = row.path("sessionId").asString("");
                SessionService.Presence presence = sessions.map(ids ->
                                ids.contains(owner) ? SessionService.Presence.PRESENT : SessionService.Presence.GONE)
                        .orElse(SessionService.Presence.UNKNOWN);
                tasks.add(new LiveTask(
                        TaskRecord.of(row.path("record")),
                        !row.path("status").asString("").equalsIgnoreCase("inactive"),
                        owner,
                        presence,
                        Optional.empty(),
                        Optional.empty(),
                        TaskDetails.NONE));
            }
        } catch (JacksonException | IllegalArgumentException e) {
            throw new IOException(
                    file + " is damaged: "
                            + (e instanceof JacksonException json
                                    ? json.getOriginalMessage()
                                    : "a row of " + e.getMessage()),
                    e);
        }
        return new LiveSchedule(tasks, Map.of(), Map.of());
    }

    private JsonNode rows() throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
            throw new IOException(
                    file + " is not a file of at most 32 MB; tasks.schedulePath must name a schedule.json");
        }
        JsonNode store = JsonMapper.shared().readTree(Files.readAllBytes(file));
        JsonNode version = store.at("/unit/version");
        if (version.asInt(0) != 1 || store.at("/tables/tasks").isString()) {
            throw new IOException(file
                    + (version.isNumber()
                            ? " has version " + version + ", which this plugin does not know"
                            : " is not a schedule store"));
        }
        return store.at("/tables/tasks");
    }

    /** Returns the ids of the sessions, if their folder is where it should be and can be listed. */
    private Optional<Set<String>> sessions() {
        Path storages = requireNonNull(file.getParent());
        if (!storages.endsWith("storages")) {
            return Optional.empty();
        }
        try (Stream<Path> folders = Files.walk(storages.resolveSibling("sessions"), 2, FileVisitOption.FOLLOW_LINKS)) {
            return Optional.of(
                    folders.map(folder -> folder.getFileName().toString()).collect(Collectors.toSet()));
        } catch (IOException | UncheckedIOException unknown) {
            return Optional.empty();
        }
    }
}
