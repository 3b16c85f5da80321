package dev.gearloop.scheduler;

import dev.gearloop.api.Step;
import dev.gearloop.api.Turn;
import dev.gearloop.host.HostSession;
import java.util.Optional;

/**
 * One run of a scheduled task. Immutable. Not for implementing: it may gain methods.
 *
 * @since 0.2.0
 */
public interface TaskRun {
    /** Returns what is the same for every attempt at this run. A run can arrive twice after a crash; tell that by this id. */
    String id();

    String taskId();

    /** Returns the number of this attempt, from 1. */
    int attempt();

    /** Returns the id of the session that made the task. */
    String sessionId();

    /** Returns the workspace that this session is confined to, if it is. */
    Optional<String> confinedTo();

    String prompt();

    /**
     * Describes that session as it was when it made the task. Step it with {@link Step.Cause#SCHEDULED}, and give the prompt
     * the speaker {@link Turn.Speaker#SCHEDULER}, so that no plugin takes it for a person's words.
     */
    HostSession.Builder session();
}
