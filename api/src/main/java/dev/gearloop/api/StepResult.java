package dev.gearloop.api;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** What a plugin adds to a step. The host appends the items after the history; earlier messages never change. */
public final class StepResult {

    private static final StepResult NONE = new StepResult(List.of(), Map.of());

    private final List<ContextItem> items;
    private final Map<ContextItem, JsonNode> data;

    private StepResult(List<ContextItem> items, Map<ContextItem, JsonNode> data) {
        this.items = List.copyOf(items);
        this.data = Map.copyOf(data);
    }

    public static StepResult none() {
        return NONE;
    }

    public static StepResult of(String key, String text) {
        return of(List.of(new ContextItem(key, text)));
    }

    /** Offers items, the most important first. */
    public static StepResult of(List<ContextItem> items) {
        return new StepResult(items, Map.of());
    }

    public List<ContextItem> items() {
        return items;
    }

    /**
     * Returns a result in which an item carries data, such as the ids of what its text mentions. The model never sees
     * the data. If the item is delivered, later steps get the data back from {@link Session#deliveredData}.
     *
     * @throws IllegalArgumentException if the item is not one of this result's
     * @since 0.2.0
     */
    public StepResult withData(ContextItem item, JsonNode itemData) {
        if (!items.contains(item)) {
            throw new IllegalArgumentException("This result has no such item with the key '" + item.key() + "'");
        }
        Map<ContextItem, JsonNode> more = new HashMap<>(data);
        more.put(item, itemData.deepCopy());
        return new StepResult(items, more);
    }

    /**
     * Returns the data that {@link #withData} gave an item.
     *
     * @since 0.2.0
     */
    public Optional<JsonNode> data(ContextItem item) {
        return Optional.ofNullable(data.get(item)).map(JsonNode::deepCopy);
    }
}
