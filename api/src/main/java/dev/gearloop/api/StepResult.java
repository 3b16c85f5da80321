package dev.gearloop.api;

import java.util.List;

/** What a plugin adds to a step. The host appends the items after the history; earlier messages never change. */
public final class StepResult {
    private static final StepResult NONE = new StepResult(List.of());

    private final List<ContextItem> items;

    private StepResult(List<ContextItem> items) {
        this.items = List.copyOf(items);
    }

    public static StepResult none() {
        return NONE;
    }

    public static StepResult of(String key, String text) {
        return of(List.of(new ContextItem(key, text)));
    }

    /** Offers items, the most important first. */
    public static StepResult of(List<ContextItem> items) {
        return new StepResult(items);
    }

    public List<ContextItem> items() {
        return items;
    }
}
