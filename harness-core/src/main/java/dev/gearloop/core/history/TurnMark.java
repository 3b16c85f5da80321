package dev.gearloop.core.history;

import org.jspecify.annotations.Nullable;

/**
 * A turn's saved state.
 *
 * @param owner the process that runs the turn, until it ends
 */
public record TurnMark(
        String turnId, Delivery delivery, @Nullable Owner owner) {}
