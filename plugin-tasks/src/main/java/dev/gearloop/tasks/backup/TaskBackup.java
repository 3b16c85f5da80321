package dev.gearloop.tasks.backup;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ToolException;
import dev.gearloop.tasks.model.BackupFile;
import dev.gearloop.tasks.model.LastSeenState;
import dev.gearloop.tasks.model.LiveSchedule;
import dev.gearloop.tasks.model.LiveTask;
import dev.gearloop.tasks.model.State;
import dev.gearloop.tasks.model.Task;
import dev.gearloop.tasks.model.TaskRecord;
import dev.gearloop.tasks.source.TaskSource;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Keeps a file in the memory store for each scheduled task.
 *
 * <ul>
 *   <li>Every write holds the memory root's lock.
 *   <li>A task that must not be synced has its file on this machine, and is left out of the index.
 *   <li>No file is ever deleted. A task that ends gets the state {@code done} or {@code deleted}.
 *   <li>While the scheduler cannot be read, no task's file changes.
 *   <li>A machine writes only the tasks that it has had itself, and only when their state changes. So two machines
 *       that share the store do not overwrite each other.
 *   <li>A task enters this machine's {@link LastSeenFile} before it gets a file. Otherwise a crash would make it look
 *       like another machine's, and it would not be restored unasked.
 * </ul>
 */
public final class TaskBackup {
    // A bulk backup is not flushed file by file: the scheduler has the first copy, and the next pass makes up for a
    // crash.
    private static final int MAX_FLUSHED = 50;

    private interface StateChange {
        State apply(Task task) throws IOException;
    }

    /** What a backup did. */
    public record Pass(int written, Optional<String> error) {}

    private final PluginContext context;
    private final TaskSource source;
    private final BackupFolder folder;

    public TaskBackup(PluginContext context, TaskSource source) {
        this.context = context;
        this.source = source;
        folder = new BackupFolder(context.memoryRoot(), context.dataFolder().resolve("private"));
    }

    public boolean hasSource() {
        return source.exists();
    }

    /** Looks, and changes nothing. */
    public Survey survey() throws IOException {
        return survey(Map.of());
    }

    /** The map has the keys of the tasks that were just made or changed from backups, by their ids. */
    Survey survey(Map<String, String> restored) throws IOException {
        Optional<LiveSchedule> live = Optional.empty();
        Optional<String> error = Optional.empty();
        try {
            live = Optional.of(source.read());
        } catch (IOException | RuntimeException e) {
            error = Optional.of(requireNonNullElse(e.getMessage(), e.toString()));
        }
        BackupFolder.Content files = folder.read();
        Map<String, LastSeenState> lastSeen = lastSeenFile(source.name()).read();
        // With the whole folder gone, no one file was removed.
        if (!Files.exists(folder.folder())) {
            lastSeen.replaceAll((key, seen) -> seen.withFiles(files.backups().stream()
                    .filter(file -> seen.files().contains(file.nameDigest()))
                    .toList()));
        }
        Set<String> ofOtherSource = lastSeenFile(source.otherName()).read().keySet();
        Instant now = context.clock().instant();
        List<Task> tasks = Task.survey(live, files.backups(), lastSeen, ofOtherSource, restored, now);
        return new Survey(tasks, files.unreadable(), live, error, lastSeen, now);
    }

    public Pass backUp() throws IOException {
        try (PathLock ignored = lock()) {
            return backUp(survey());
        }
    }

    /** Stops a task from running, and holds it back from restores. Returns whether that changed it. */
    public boolean pause(String key) throws IOException {
        return changeState(
                task -> task.key().equals(key)
                        && (!task.isHeld()
                                || task.live().filter(LiveTask::active).isPresent()),
                task -> {
                    if (task.live().isEmpty() && task.observed().isOver()) {
                        throw new ToolException(
                                "invalid_input",
                                "That task is " + task.state()
                                        + ", so no restore arms it and there is nothing to pause");
                    }
                    setPaused(task, /* paused= */ true);
                    return State.PAUSED;
                });
    }

    /** Lifts a pause, and returns whether there was one. */
    public boolean resume(String key) throws IOException {
        return changeState(
                task -> task.key().equals(key)
                        && (task.isHeld() || task.record().limits().isPaused()),
                task -> {
                    setPaused(task, /* paused= */ false);
                    return task.observed() == State.PAUSED ? State.ACTIVE : task.observed();
                });
    }

    /** Returns whether this machine has had a task that runs by itself, and it is not scheduled now. */
    public boolean hasLostStandaloneTask() throws IOException {
        return lastSeenFile(source.name()).read().values().stream()
                .anyMatch(seen -> seen.state() == State.PENDING
                        && seen.owner().filter(LastSeenState.Owner::standalone).isPresent());
    }

    // Where the scheduler cannot pause, the hold on the backup is all there is, and the report says so.
    private void setPaused(Task task, boolean paused) throws IOException {
        TaskRecord record = task.record();
        try {
            if (task.live().isPresent()
                    && source.scheduler().isPresent()
                    && record.schedule().isPresent()) {
                source.scheduler()
                        .get()
                        .update(
                                record.id(),
                                record.title(),
                                record.prompt(),
                                record.schedule().get(),
                                record.limits().withPaused(paused));
            }
        } catch (ToolException e) {
            if (!e.code().equals("unsupported")) {
                throw e;
            }
        }
    }

    PathLock lock() throws IOException {
        return context.lock(context.memoryRoot());
    }

    /** The caller has held the lock since before it took the survey. */
    Pass backUp(Survey survey) throws IOException {
        Map<String, LastSeenState> seenNow = new TreeMap<>();
        for (Task task : survey.tasks()) {
            survey.live().flatMap(task::nextLastSeen).ifPresent(state -> seenNow.put(task.key(), state));
        }
        LastSeenFile lastSeenFile = lastSeenFile(source.name());
        Map<String, LastSeenState> recorded = new TreeMap<>(seenNow);
        recorded.putAll(survey.lastSeen());
        boolean hasNewTasks = recorded.size() > survey.lastSeen().size();
        if (hasNewTasks) {
            lastSeenFile.write(recorded);
        }

        context.recordProvenance(folder.originsOf(survey.tasks()));
        Predicate<Task> changed = task -> survey.error().isEmpty() && task.needsWriting();
        int changes = (int) survey.tasks().stream().filter(changed).count();
        BackupFolder.Durability durability =
                changes <= MAX_FLUSHED ? BackupFolder.Durability.FLUSHED : BackupFolder.Durability.UNFLUSHED;
        List<BackupFile> files = new ArrayList<>();
        for (Task task : survey.tasks()) {
            List<BackupFile> own = changed.test(task)
                    ? folder.write(task, task.record(), task.observed(), survey.at(), durability)
                    : task.files();
            files.addAll(own);
            seenNow.computeIfPresent(task.key(), (key, seen) -> seen.withFiles(own));
        }
        if (survey.error().isEmpty() && !(hasNewTasks && seenNow.equals(recorded))) {
            lastSeenFile.write(seenNow);
        }
        if (survey.error().isPresent() || Files.exists(folder.folder())) {
            folder.writeIndex(IndexPage.of(
                    files.stream().filter(file -> file.privateTo().isEmpty()).toList(), survey));
        }
        Map<String, Integer> counts = Map.of(
                "live",
                survey.live().map(live -> live.tasks().size()).orElse(0),
                "backedUp",
                files.size(),
                "written",
                changes,
                "unreadable",
                survey.unreadable().size());
        PassLog.write(
                context.logger(),
                "tasks-backup",
                counts,
                survey.error().stream().toList());
        return new Pass(changes, survey.error());
    }

    private boolean changeState(Predicate<Task> wanted, StateChange change) throws IOException {
        try (PathLock ignored = lock()) {
            Survey survey = survey();
            List<Task> changing = survey.tasks().stream().filter(wanted).toList();
            for (Task task : changing) {
                TaskRecord written = task.edit()
                        .map(BackupFile::record)
                        .orElse(task.record())
                        .resumed();
                folder.write(task, written, change.apply(task), survey.at(), BackupFolder.Durability.FLUSHED);
            }
            backUp(survey());
            return !changing.isEmpty();
        }
    }

    private LastSeenFile lastSeenFile(String sourceName) {
        return new LastSeenFile(context.dataFolder().resolve("armed-" + sourceName + ".json"), context.logger());
    }
}
