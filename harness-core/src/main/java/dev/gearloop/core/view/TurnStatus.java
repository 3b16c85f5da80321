package dev.gearloop.core.view;

import dev.gearloop.core.history.Delivery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a turn stands.
 *
 * @param phase null once the turn has ended
 * @param waitingFor the labels of its background work
 */
public record TurnStatus(long revision, @Nullable Phase phase, Delivery delivery, List<String> waitingFor) {}
