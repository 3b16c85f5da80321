package dev.gearloop.tasks.model;

import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.Session;
import dev.gearloop.api.SessionService;
import dev.gearloop.api.TaskDetails;
import dev.gearloop.support.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A task as this machine sees it.
 *
 * @param observed its state, were it not paused
 * @param files its backups; there can be several, under different names
 * @param ofOtherHarness whether it is known only from another scheduler on this machine
 */
public record Task(
        String key,
        TaskRecord record,
        State observed,
        Optional<LiveTask> live,
        List<BackupFile> files,
        Optional<LastSeenState> lastSeen,
        boolean ofOtherHarness) {
    private static final int MAX_CAUSE = 300;
    private static final Duration FAILED_AFTER = Duration.ofHours(6);

    /** Puts together what is scheduled, backed up and last seen. Without the scheduler, the files' states stand. */
    public static List<Task> survey(
            Optional<LiveSchedule> live,
            List<BackupFile> backups,
            Map<String, LastSeenState> lastSeenByKey,
            Set<String> ofOtherSource,
            Map<String, String> restored,
            Instant now) {
        Map<String, LiveTask> liveByKey =
                TaskKeys.assign(live.map(LiveSchedule::tasks).orElse(List.of()), lastSeenByKey, restored);
        Map<String, List<BackupFile>> filesByKey = TaskKeys.group(backups, liveByKey.keySet(), lastSeenByKey);
        Set<String> keys = new HashSet<>(liveByKey.keySet());
        keys.addAll(filesByKey.keySet());

        List<Task> tasks = new ArrayList<>();
        for (String key : keys) {
            List<BackupFile> files = filesByKey.getOrDefault(key, List.of());
            Optional<LiveTask> scheduled = Optional.ofNullable(liveByKey.get(key));
            Optional<LastSeenState> lastSeen = Optional.ofNullable(lastSeenByKey.get(key));
            TaskRecord record =
                    scheduled.map(LiveTask::record).orElseGet(() -> files.get(0).record());
            State state = scheduled
                    .map(task -> whileLive(task, now))
                    .orElseGet(() -> whileAbsent(key, files.get(0), live, lastSeen));
            boolean ofOtherHarness = ofOtherSource.contains(key) && scheduled.isEmpty() && lastSeen.isEmpty();
            tasks.add(new Task(key, record, state, scheduled, files, lastSeen, ofOtherHarness));
        }
        tasks.sort(Comparator.<Task, String>comparing(task -> task.record().title())
                .thenComparing(Task::key));
        return List.copyOf(tasks);
    }

    /** Returns its file, if that was edited and the scheduled task does not follow it yet. */
    public Optional<BackupFile> edit() {
        return files.stream()
                .findFirst()
                .filter(file -> live.isPresent() && (!file.key().equals(key) || hasEditedEnd(file)));
    }

    // Another machine that runs the same task also writes the file, but with its own task's id.
    private boolean hasEditedEnd(BackupFile file) {
        TaskDetails written = file.record().limits();
        return file.record().id().equals(record.id())
                && !hasNewLimits()
                && (!written.until().equals(record.limits().until())
                        || !written.maxRuns().equals(record.limits().maxRuns()));
    }

    private boolean hasNewLimits() {
        return live.isPresent()
                && !record.limitsText()
                        .equals(lastSeen.map(LastSeenState::limits).orElse(""));
    }

    /** Nobody approves an edit of a file, and a standalone task has a coding agent's powers. */
    public boolean needsAPerson() {
        return wasStandalone()
                && (edit().isPresent()
                        || (!files.isEmpty() && !files.get(0).key().equals(key)));
    }

    public boolean wasStandalone() {
        return lastSeen.flatMap(LastSeenState::owner)
                .filter(LastSeenState.Owner::standalone)
                .isPresent();
    }

    /** Returns whose it is, if it must stay on this machine. A task that has a synced file has left it already. */
    public Optional<PrivateOwner> privateTo() {
        if (files.stream().anyMatch(file -> file.privateTo().isEmpty())) {
            return Optional.empty();
        }
        if (live.isEmpty()) {
            return files.get(0).privateTo();
        }
        // Each sync removes an erased backup again. Under another name it would undo the erasure.
        return live.get()
                .privateTo()
                .or(() -> removals() < 2
                        ? Optional.empty()
                        : Optional.of(new PrivateOwner(
                                live.get().owner(), live.get().origin().orElse(null))));
    }

    private int removals() {
        return lastSeen.map(
                        was -> was.removals() + (files.isEmpty() && !was.files().isEmpty() ? 1 : 0))
                .orElse(0);
    }

    public boolean isVisibleTo(Session session) {
        return privateTo().map(owner -> owner.includes(session)).orElse(true);
    }

    public boolean isFromThisMachine() {
        return live.isPresent() || lastSeen.isPresent();
    }

    public boolean isPaused() {
        return observed == State.PAUSED || hasHold();
    }

    private boolean hasHold() {
        return files.stream().anyMatch(BackupFile::isHold);
    }

    /** Returns whether its file says something that a pass must leave alone. */
    public boolean isHeld() {
        return hasHold() || unknownState().isPresent();
    }

    /** Returns whether a restore that names no task would create it, or refuse it as past. */
    public boolean isRestorable() {
        return !isHeld() && !ofOtherHarness && (observed == State.PENDING || observed == State.STOPPED);
    }

    public String state() {
        return isPaused() ? State.PAUSED.label() : unknownState().orElse(observed.label());
    }

    public String reason(Instant now) {
        if (needsAPerson()) {
            return "Its file was edited. Only a restore that you call yourself applies that.";
        }
        if (edit().isPresent()) {
            return "Its file was edited. Restore changes the scheduled task to match.";
        }
        Optional<String> failure =
                live.flatMap(task -> task.details().failure()).filter(cause -> observed == State.FAILED);
        if (failure.isPresent() && !isHeld()) {
            return "Its last run failed: " + Texts.oneLine(failure.get(), MAX_CAUSE);
        }
        if (isHeld()) {
            return isPaused()
                    ? State.PAUSED.explanation()
                    : "This version does not know that state, and leaves the file alone. Resume replaces it.";
        }
        if (ofOtherHarness && observed == State.PENDING) {
            return "It belongs to another harness on this machine. Only a restore that names it arms it here.";
        }
        if (isRestorable() && record.isPast(now)) {
            return "Its time has passed, so restore refuses it. Schedule a new one.";
        }
        return switch (observed) {
            case ACTIVE ->
                live.map(task -> (task.details().isStandalone()
                                        ? "It is scheduled to run by itself"
                                        : "It is scheduled in session " + task.owner())
                                + (files.isEmpty()
                                        ? ", and not backed up yet."
                                        : privateTo().isPresent() ? ", and backed up on this machine only." : "."))
                        .orElse(observed.explanation());
            case PENDING ->
                isFromThisMachine()
                        ? "This machine had it, and lost it. Restore arms it."
                        : "It came from another machine, and does not run here. Restore arms it.";
            default -> observed.explanation();
        };
    }

    /** Returns whether a backup must write its state. Two machines that both run it write only their own changes, or they would never agree. */
    public boolean needsWriting() {
        if (files.isEmpty()) {
            return true;
        }
        BackupFile newest = files.get(0);
        if (edit().isPresent()) {
            return false;
        }
        if (hasNewLimits() && unknownState().isEmpty() && (!hasHold() || wasResumed())) {
            return !newest.is(observed) || !newest.record().limitsText().equals(record.limitsText());
        }
        if (isHeld() || !isFromThisMachine() || newest.is(observed)) {
            return false;
        }
        boolean changedHere = !lastSeen.map(LastSeenState::state).equals(Optional.of(observed));
        boolean wronglyEnded = live.isPresent()
                && State.parse(newest.state()).filter(State::isOver).isPresent();
        return changedHere || wronglyEnded;
    }

    private boolean wasResumed() {
        return observed != State.PAUSED
                && lastSeen.filter(was -> was.state() == State.PAUSED).isPresent();
    }

    /** Returns what to record of it. A task that is gone on purpose is no longer this machine's. */
    public Optional<LastSeenState> nextLastSeen(LiveSchedule scheduler) {
        if (live.isPresent()) {
            LiveTask task = live.get();
            int departures = scheduler.departedBefore().getOrDefault(LiveSchedule.departureKey(key, record.id()), 0);
            Optional<LastSeenState.Owner> owner = task.origin()
                    .map(place -> new LastSeenState.Owner(
                            task.owner(), place, task.details().isStandalone()));
            return Optional.of(new LastSeenState(
                            observed, departures, record.id(), record.limitsText(), List.of(), removals(), owner)
                    .withFiles(files));
        }
        return lastSeen.filter(was -> isHeld() || !observed.isOver()).map(was -> was.in(observed));
    }

    private Optional<String> unknownState() {
        return files.stream()
                .map(BackupFile::state)
                .filter(state -> State.parse(state).isEmpty())
                .findFirst();
    }

    private static State whileLive(LiveTask task, Instant now) {
        if (task.record().schedule().isEmpty()) {
            return State.SKIPPED;
        }
        if (!task.active()) {
            return task.details().isPaused() ? State.PAUSED : State.DONE;
        }
        if (task.details().failure().isPresent()) {
            return State.FAILED;
        }
        if (task.ownerPresence() == SessionService.Presence.GONE
                && !task.details().isStandalone()) {
            return State.ORPHANED;
        }
        return task.record()
                        .scheduledAt()
                        .filter(due -> !due.plus(FAILED_AFTER).isAfter(now))
                        .isPresent()
                ? State.FAILED
                : State.ACTIVE;
    }

    private static State whileAbsent(
            String key, BackupFile file, Optional<LiveSchedule> live, Optional<LastSeenState> lastSeen) {
        State written = State.parse(file.state())
                .filter(state -> state != State.PAUSED)
                .or(() -> lastSeen.map(LastSeenState::state))
                .orElse(State.PENDING);
        if (live.isEmpty() || written.isOver()) {
            return written;
        }
        if (file.record().schedule().isEmpty()) {
            return State.SKIPPED;
        }
        List<ScheduleService.Reason> departures = live.get()
                .departures()
                .getOrDefault(
                        LiveSchedule.departureKey(
                                key, lastSeen.map(LastSeenState::taskId).orElse("")),
                        List.of());
        if (lastSeen.isEmpty() || departures.size() <= lastSeen.get().departures()) {
            return State.PENDING;
        }
        return departures.get(departures.size() - 1) == ScheduleService.Reason.SESSION_STOPPED
                ? State.STOPPED
                : State.DELETED;
    }
}
