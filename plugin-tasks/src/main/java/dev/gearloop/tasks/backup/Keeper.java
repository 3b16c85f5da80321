package dev.gearloop.tasks.backup;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Session;
import dev.gearloop.api.ToolException;
import dev.gearloop.tasks.model.BackupFile;
import dev.gearloop.tasks.model.LastSeenState;
import dev.gearloop.tasks.model.LiveSchedule;
import dev.gearloop.tasks.model.State;
import dev.gearloop.tasks.model.Task;
import dev.gearloop.tasks.model.TaskRecord;
import dev.gearloop.tasks.source.TaskSource;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Carries out backups and restores, each under the memory root's lock, so that two processes never arm one task twice. */
public record Keeper(PluginContext context, TaskSource source) {

    // A bulk backup is not flushed file by file: the live store is the first copy, and the next pass makes up for a
    // crash.
    private static final int MAX_FLUSHED = 50;

    /** What a backup did. */
    public record Pass(int written, Optional<String> error) {}

    /** What a restore did, by title. A source that is only read gets requests instead. */
    public record Restored(
            List<String> armed, List<ObjectNode> requests, List<String> refused, List<String> failures) {}

    public boolean hasSource() {
        return source.exists();
    }

    public boolean canCreate() {
        return source.scheduler().isPresent();
    }

    /** Looks, and changes nothing. */
    public Survey survey() throws IOException {
        Optional<LiveSchedule> live = Optional.empty();
        Optional<String> error = Optional.empty();
        try {
            live = Optional.of(source.read());
        } catch (IOException | RuntimeException e) {
            error = Optional.of(requireNonNullElse(e.getMessage(), e.toString()));
        }
        BackupFolder.Content files = folder().read();
        Instant now = context.clock().instant();
        return new Survey(
                Task.survey(
                        live,
                        files.backups(),
                        lastSeen().read(),
                        lastSeen(source.otherName()).read().keySet(),
                        now),
                files.unreadable(),
                live,
                error,
                now);
    }

    public Pass backUp() throws IOException {
        try (PathLock ignored = context.lock(context.memoryRoot())) {
            return backUp(survey());
        }
    }

    public Restored restore(Session owner, Predicate<Task> wanted) throws IOException {
        try (PathLock ignored = context.lock(context.memoryRoot())) {
            Survey survey = survey();
            Restored outcome = new Restored(
                    new ArrayList<>(),
                    new ArrayList<>(),
                    new ArrayList<>(),
                    new ArrayList<>(survey.error().stream().toList()));
            for (Task task : survey.error().isPresent()
                    ? List.<Task>of()
                    : survey.tasks().stream().filter(wanted).toList()) {
                arm(task, owner, survey.at(), outcome);
            }
            log(
                    "tasks-restore",
                    Map.of(
                            "added",
                            outcome.armed().size(),
                            "requested",
                            outcome.requests().size(),
                            "refused",
                            outcome.refused().size(),
                            "failed",
                            outcome.failures().size()),
                    outcome.failures());
            backUp(outcome.armed().isEmpty() ? survey : survey());
            return outcome;
        }
    }

    /** Pauses or resumes a task, and returns whether that changed it. */
    public boolean hold(String key, boolean paused) throws IOException {
        try (PathLock ignored = context.lock(context.memoryRoot())) {
            Survey survey = survey();
            List<Task> changing = survey.tasks().stream()
                    .filter(task -> task.key().equals(key) && (paused ? !task.isPaused() : task.isHeld()))
                    .toList();
            for (Task task : changing) {
                if (paused && task.live().isEmpty() && task.observed().isOver()) {
                    throw new ToolException(
                            "invalid_input",
                            "That task is " + task.state() + ", so no restore arms it and there is nothing to pause");
                }
                folder().write(task, paused ? State.PAUSED : task.observed(), survey.at(), true);
            }
            backUp(survey());
            return !changing.isEmpty();
        }
    }

    private void arm(Task task, Session owner, Instant now, Restored outcome) throws InterruptedIOException {
        TaskRecord record = task.record();
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("The restore was stopped; the next one goes on");
        }
        if (task.isHeld() || record.schedule().isEmpty() || record.isPast(now)) {
            outcome.refused()
                    .add(record.title() + ": " + (record.isPast(now) ? "Its time has passed." : task.reason(now)));
        } else if (source.scheduler().isEmpty()) {
            outcome.requests().add(record.request());
        } else {
            try {
                source.scheduler()
                        .get()
                        .create(
                                owner,
                                record.title(),
                                record.prompt(),
                                record.schedule().get());
                outcome.armed().add(record.title());
            } catch (IOException | RuntimeException e) {
                outcome.failures().add(record.title() + ": " + e.getMessage());
            }
        }
    }

    private Pass backUp(Survey survey) throws IOException {
        long changes = survey.error().isPresent()
                ? 0
                : survey.tasks().stream().filter(Task::needsWriting).count();
        List<BackupFile> files = new ArrayList<>();
        Map<String, LastSeenState> noted = new TreeMap<>();
        for (Task task : survey.tasks()) {
            survey.live().flatMap(task::nextLastSeen).ifPresent(lastSeen -> noted.put(task.key(), lastSeen));
        }
        // New tasks are noted before their files exist, so that a crash cannot make them look like another machine's.
        Map<String, LastSeenState> known = lastSeen().read();
        noted.forEach(known::putIfAbsent);
        lastSeen().write(known);
        for (Task task : survey.tasks()) {
            files.addAll(
                    changes > 0 && task.needsWriting()
                            ? folder().write(task, task.observed(), survey.at(), changes <= MAX_FLUSHED)
                            : task.files());
        }
        lastSeen().write(survey.error().isPresent() ? known : noted);
        if (survey.error().isPresent() || Files.exists(folder().folder())) {
            BackupFolder.replace(
                    folder().folder().resolve("index.md"),
                    IndexPage.of(files, survey.unreadable(), survey.error().isPresent()),
                    true);
        }
        log(
                "tasks-backup",
                Map.of(
                        "live",
                        survey.live().map(live -> live.tasks().size()).orElse(0),
                        "backedUp",
                        files.size(),
                        "written",
                        (int) changes,
                        "unreadable",
                        survey.unreadable().size()),
                survey.error().stream().toList());
        return new Pass((int) changes, survey.error());
    }

    private LastSeenFile lastSeen() {
        return lastSeen(source.name());
    }

    private LastSeenFile lastSeen(String sourceName) {
        return new LastSeenFile(context.dataFolder().resolve("armed-" + sourceName + ".json"), context.logger());
    }

    private void log(String pass, Map<String, Integer> counts, List<String> errors) {
        ObjectNode line = JsonNodeFactory.instance
                .objectNode()
                .put("pass", pass)
                .put("outcome", errors.isEmpty() ? "ok" : "failed");
        new TreeMap<>(counts).forEach(line::put);
        errors.stream().findFirst().ifPresent(error -> line.put("error", error));
        context.logger().log(errors.isEmpty() ? System.Logger.Level.INFO : System.Logger.Level.ERROR, line.toString());
    }

    private BackupFolder folder() {
        return new BackupFolder(context.memoryRoot());
    }
}
