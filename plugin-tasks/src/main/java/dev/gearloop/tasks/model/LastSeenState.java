package dev.gearloop.tasks.model;

/**
 * This machine's note that it armed a task.
 *
 * @param state what it last observed
 * @param departures how many departures were already known when the task was last live
 */
public record LastSeenState(State state, int departures) {}
