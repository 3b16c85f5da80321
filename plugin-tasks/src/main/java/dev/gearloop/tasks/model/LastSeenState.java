package dev.gearloop.tasks.model;

/**
 * This machine's record of a task that it has had.
 *
 * @param state what it last observed
 * @param departures how many departures were already known when the task was last live
 */
public record LastSeenState(State state, int departures) {}
