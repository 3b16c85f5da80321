package dev.gearloop.api;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link ScheduledTask} does not say: whether the task is paused, when it ends, and how it fares. Immutable.
 *
 * @since 0.2.0
 */
public final class TaskDetails {
    /** A task that runs in its session for as long as its schedule lasts. */
    public static final TaskDetails NONE = new TaskDetails(new Fields(
            /* paused= */ false,
            /* until= */ null,
            /* maxRuns= */ 0,
            /* runs= */ 0,
            /* standalone= */ false,
            /* failure= */ null));

    private record Fields(
            boolean paused,
            @Nullable Instant until,
            int maxRuns,
            int runs,
            boolean standalone,
            @Nullable String failure) {}

    private final Fields fields;

    private TaskDetails(Fields fields) {
        this.fields = fields;
    }

    /** Returns whether the task waits to be resumed. It is then not {@linkplain ScheduledTask#isActive active}. */
    public boolean isPaused() {
        return fields.paused;
    }

    /** Returns the last instant at which a run may be due. */
    public Optional<Instant> until() {
        return Optional.ofNullable(fields.until);
    }

    /** Returns the number of {@link #runs} after which the task ends. */
    public OptionalInt maxRuns() {
        return fields.maxRuns == 0 ? OptionalInt.empty() : OptionalInt.of(fields.maxRuns);
    }

    /** Returns how often it has run on its schedule, with any outcome. */
    public int runs() {
        return fields.runs;
    }

    /** Returns whether it runs by itself in its folder, because its session cannot be given a prompt. */
    public boolean isStandalone() {
        return fields.standalone;
    }

    /** Returns the cause, if its last run failed. */
    public Optional<String> failure() {
        return Optional.ofNullable(fields.failure);
    }

    public TaskDetails withPaused(boolean paused) {
        return new TaskDetails(
                new Fields(paused, fields.until, fields.maxRuns, fields.runs, fields.standalone, fields.failure));
    }

    /** Null takes the end away. */
    public TaskDetails withUntil(@Nullable Instant until) {
        return new TaskDetails(
                new Fields(fields.paused, until, fields.maxRuns, fields.runs, fields.standalone, fields.failure));
    }

    /**
     * Zero takes the limit away.
     *
     * @throws IllegalArgumentException if it is negative
     */
    public TaskDetails withMaxRuns(int maxRuns) {
        if (maxRuns < 0) {
            throw new IllegalArgumentException("maxRuns must not be negative");
        }
        return new TaskDetails(
                new Fields(fields.paused, fields.until, maxRuns, fields.runs, fields.standalone, fields.failure));
    }

    public TaskDetails withRuns(int runs) {
        return new TaskDetails(
                new Fields(fields.paused, fields.until, fields.maxRuns, runs, fields.standalone, fields.failure));
    }

    public TaskDetails withStandalone(boolean standalone) {
        return new TaskDetails(
                new Fields(fields.paused, fields.until, fields.maxRuns, fields.runs, standalone, fields.failure));
    }

    public TaskDetails withFailure(@Nullable String failure) {
        return new TaskDetails(
                new Fields(fields.paused, fields.until, fields.maxRuns, fields.runs, fields.standalone, failure));
    }

    /** Returns whether a run that is due at an instant is within both limits. A pause does not count. */
    public boolean allowsRunAt(Instant due) {
        return (fields.maxRuns == 0 || fields.runs < fields.maxRuns)
                && (fields.until == null || !due.isAfter(fields.until));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TaskDetails details && fields.equals(details.fields);
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
