package dev.gearloop.core.history;

import dev.gearloop.support.ProcessIdentity;
import org.jspecify.annotations.Nullable;

/**
 * A turn's saved state.
 *
 * @param owner the process that runs the turn, until it ends
 */
public record TurnMark(
        String turnId, Delivery delivery, @Nullable ProcessIdentity owner) {
    public static TurnMark ended(String turnId, Delivery delivery) {
        return new TurnMark(turnId, delivery, /* owner= */ null);
    }
}
