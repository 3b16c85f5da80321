package dev.gearloop.host;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.ContextItem;
import java.util.List;

/** What the plugins added in one step. */
public interface StepContext {
    /** Returns the items, in the order of their plugins. */
    List<ContextItem> items();

    /** Returns the items as one message, or an empty string if there are none. */
    default String text() {
        return items().stream().map(ContextItem::text).collect(joining("\n\n"));
    }
}
