package dev.gearloop.memory.capture;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.Provenance;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.workspace.Access;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A turn that waits to be learnt from. It names episodes and holds no text, so a forgotten one is never read again.
 *
 * @param changedAt when it entered its state
 * @param process the id of the process that claimed it
 * @param provenance of its turn; release 0.1.0 did not record it
 */
public record Job(
        String id,
        @JsonProperty("place") Partition partition,
        boolean mayWriteGlobal,
        List<String> episodes,
        Instant at,
        State state,
        Instant changedAt,
        int attempts,
        String reason,
        @Nullable String process,
        @Nullable Provenance provenance) {
    public static final int MAX_ATTEMPTS = 3;
    private static final List<Duration> PAUSES = List.of(Duration.ofMinutes(5), Duration.ofHours(1));
    // Longer than any tick or tool call may take.
    private static final Duration CLAIM_LIMIT = Duration.ofMinutes(15);
    private static final String REPLICA = "replica";

    /** A job that is done leaves the queue. */
    public enum State {
        @JsonProperty("waiting")
        WAITING,
        @JsonProperty("claimed")
        CLAIMED,
        @JsonProperty("retrying")
        RETRYING,
        @JsonProperty("failed")
        FAILED,
        /** Set aside because the queue was full. */
        @JsonProperty("deferred")
        DEFERRED
    }

    static Job of(String id, Access access, List<String> episodes, Instant at) {
        return new Job(
                id,
                access.workspace(),
                access.mayWriteGlobal(),
                episodes,
                at,
                State.WAITING,
                at,
                0,
                "",
                /* process= */ null,
                access.provenance());
    }

    /** Stands for a job whose file cannot be read. */
    static Job damaged(String id) {
        String reason = "Its file is damaged; retrying removes it, and the turn stays searchable";
        return new Job(
                id,
                Partition.GLOBAL,
                /* mayWriteGlobal= */ false,
                List.of(),
                Instant.EPOCH,
                State.FAILED,
                Instant.EPOCH,
                MAX_ATTEMPTS,
                reason,
                /* process= */ null,
                /* provenance= */ null);
    }

    /** Returns whether it is still to be done, now or after a pause. */
    public boolean isOpen() {
        return state == State.WAITING || state == State.RETRYING;
    }

    /** Returns whether it is open, and any pause after a failure is over. */
    public boolean isReady(Instant now) {
        if (state != State.RETRYING) {
            return state == State.WAITING;
        }
        Duration pause = PAUSES.get(Math.min(PAUSES.size(), Math.max(1, attempts)) - 1);
        return !now.isBefore(changedAt.plus(pause));
    }

    boolean isStuck(Instant now) {
        return state == State.FAILED || state == State.RETRYING || isStalled(now);
    }

    /** Returns the job for a workspace that has become local since: what is learnt from it stays on this machine. */
    Job keptLocal() {
        return new Job(
                id,
                Partition.local(partition.key()),
                /* mayWriteGlobal= */ false,
                episodes,
                at,
                state,
                changedAt,
                attempts,
                reason,
                process,
                provenance);
    }

    public boolean isStalled(Instant now) {
        if (state != State.CLAIMED || process == null) {
            return state == State.CLAIMED;
        }
        return Duration.between(changedAt, now).compareTo(CLAIM_LIMIT) > 0
                || (!process.equals(REPLICA)
                        && ProcessHandle.of(Long.parseLong(process)).isEmpty());
    }

    /** Returns it without a process id, which means nothing on another machine. Its claim then ends only with time. */
    Job onAnyReplica() {
        return new Job(
                id,
                partition,
                mayWriteGlobal,
                episodes,
                at,
                state,
                changedAt,
                attempts,
                reason,
                process == null ? null : REPLICA,
                provenance);
    }

    public Job claimed(Instant now) {
        return new Job(
                id,
                partition,
                mayWriteGlobal,
                episodes,
                at,
                State.CLAIMED,
                now,
                attempts,
                reason,
                String.valueOf(ProcessHandle.current().pid()),
                provenance);
    }

    public Job failed(String why, Instant now) {
        return in(attempts + 1 >= MAX_ATTEMPTS ? State.FAILED : State.RETRYING, attempts + 1, why, now);
    }

    /** Gives the job back without counting an attempt. */
    public Job released(Instant now) {
        return in(State.WAITING, attempts, reason, now);
    }

    /** Takes it from a process that died. That counts as an attempt, in case the job was the cause. */
    Job takenBack(Instant now) {
        return in(
                attempts + 1 >= MAX_ATTEMPTS ? State.FAILED : State.WAITING,
                attempts + 1,
                "The process that worked on it ended or stalled",
                now);
    }

    Job deferred(Instant now) {
        return in(State.DEFERRED, attempts, "The queue was full", now);
    }

    Job recovered(Instant now) {
        return in(State.WAITING, 0, "", now);
    }

    private Job in(State next, int tried, String why, Instant now) {
        return new Job(
                id, partition, mayWriteGlobal, episodes, at, next, now, tried, why, /* process= */ null, provenance);
    }
}
