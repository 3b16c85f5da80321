package dev.gearloop.tasks.model;

import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.SessionService;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A task as this machine sees it.
 *
 * @param observed its state, were it not paused
 * @param files its backups; there can be several, under different names
 * @param ofOtherHarness whether it is known only from another scheduler on this machine
 */
public record Task(
        TaskRecord record,
        State observed,
        Optional<Live.Armed> live,
        List<Backup> files,
        Optional<Sighting> sighting,
        boolean ofOtherHarness) {
    private static final Duration FAILED_AFTER = Duration.ofHours(6);

    /** Puts together what is live, backed up and noted. Without the live store, the files' states stand. */
    public static List<Task> survey(
            Optional<Live> live,
            List<Backup> backups,
            Map<String, Sighting> sightings,
            Set<String> ofOthers,
            Instant now) {
        Map<String, List<Backup>> files = backups.stream()
                .sorted(Comparator.comparing(Backup::backedUpAt).reversed())
                .collect(Collectors.groupingBy(backup -> backup.record().key()));
        Map<String, Live.Armed> armed = live.map(Live::tasks).orElse(List.of()).stream()
                .collect(Collectors.toMap(
                        task -> task.record().key(), task -> task, (one, other) -> one.active() ? one : other));
        return Stream.concat(armed.keySet().stream(), files.keySet().stream())
                .distinct()
                .map(key -> {
                    List<Backup> own = files.getOrDefault(key, List.of());
                    Optional<Live.Armed> task = Optional.ofNullable(armed.get(key));
                    Optional<Sighting> sighting = Optional.ofNullable(sightings.get(key));
                    State state = task.map(running -> whileLive(running, now))
                            .orElseGet(() -> whileAbsent(own.get(0), live, sighting));
                    return new Task(
                            task.map(Live.Armed::record)
                                    .orElseGet(() -> own.get(0).record()),
                            state,
                            task,
                            own,
                            sighting,
                            ofOthers.contains(key) && task.isEmpty() && sighting.isEmpty());
                })
                .sorted(Comparator.<Task, String>comparing(task -> task.record().title())
                        .thenComparing(Task::key))
                .toList();
    }

    public String key() {
        return record.key();
    }

    public boolean armedHere() {
        return live.isPresent() || sighting.isPresent();
    }

    public boolean isPaused() {
        return files.stream().anyMatch(file -> file.is(State.PAUSED));
    }

    /** Returns whether its file says something that a pass must leave alone. */
    public boolean isHeld() {
        return isPaused() || unknownState().isPresent();
    }

    /** Returns whether a restore that names no task would arm it, or refuse it as past. */
    public boolean isRestorable() {
        return !isHeld() && !ofOtherHarness && (observed == State.PENDING || observed == State.STOPPED);
    }

    public String state() {
        return isPaused() ? State.PAUSED.label() : unknownState().orElse(observed.label());
    }

    public String reason(Instant now) {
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
                live.map(task -> "It is scheduled in session " + task.owner()
                                + (files.isEmpty() ? ", and not backed up yet." : "."))
                        .orElse(observed.explanation());
            case PENDING ->
                armedHere()
                        ? "This machine had it, and lost it. Restore arms it."
                        : "It came from another machine, and does not run here. Restore arms it.";
            default -> observed.explanation();
        };
    }

    /** Returns whether a pass must write its state. Two machines that both armed it write only their changes, or they would never agree. */
    public boolean needsWriting() {
        if (files.isEmpty() || isHeld() || !armedHere() || files.get(0).is(observed)) {
            return files.isEmpty();
        }
        return !sighting.map(Sighting::state).equals(Optional.of(observed))
                || (live.isPresent()
                        && State.parse(files.get(0).state())
                                .filter(State::isOver)
                                .isPresent());
    }

    /** Returns what to note of it. A task that is gone on purpose is no longer this machine's. */
    public Optional<Sighting> nextSighting(Live scheduler) {
        if (live.isPresent()) {
            return Optional.of(new Sighting(observed, scheduler.departedBefore().getOrDefault(key(), 0)));
        }
        return sighting.filter(was -> isHeld() || !observed.isOver())
                .map(was -> new Sighting(observed, was.departures()));
    }

    private Optional<String> unknownState() {
        return files.stream()
                .map(Backup::state)
                .filter(state -> State.parse(state).isEmpty())
                .findFirst();
    }

    private static State whileLive(Live.Armed task, Instant now) {
        if (task.record().schedule().isEmpty()) {
            return State.SKIPPED;
        }
        if (!task.active()) {
            return State.DONE;
        }
        if (task.ownerPresence() == SessionService.Presence.GONE) {
            return State.ORPHANED;
        }
        return task.record()
                        .scheduledAt()
                        .filter(due -> !due.plus(FAILED_AFTER).isAfter(now))
                        .isPresent()
                ? State.FAILED
                : State.ACTIVE;
    }

    private static State whileAbsent(Backup file, Optional<Live> live, Optional<Sighting> sighting) {
        State written = State.parse(file.state())
                .filter(state -> state != State.PAUSED)
                .or(() -> sighting.map(Sighting::state))
                .orElse(State.PENDING);
        if (live.isEmpty() || written.isOver()) {
            return written;
        }
        if (file.record().schedule().isEmpty()) {
            return State.SKIPPED;
        }
        List<ScheduleService.Reason> departures =
                live.get().departures().getOrDefault(file.record().key(), List.of());
        if (sighting.isEmpty() || departures.size() <= sighting.get().departures()) {
            return State.PENDING;
        }
        return departures.get(departures.size() - 1) == ScheduleService.Reason.SESSION_STOPPED
                ? State.STOPPED
                : State.DELETED;
    }
}
