package dev.gearloop.core.view;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The turns that a series of patches adds up to. Not thread-safe. */
public final class Timeline {
    private final Map<String, TurnView> turns = new HashMap<>();

    public void apply(TurnView patch) {
        turns.merge(patch.id(), patch, TurnView::merge);
    }

    public Optional<TurnView> turn(String id) {
        return Optional.ofNullable(turns.get(id));
    }

    public List<TurnView> turns() {
        return turns.values().stream()
                .sorted(Comparator.comparingLong(TurnView::position))
                .toList();
    }
}
