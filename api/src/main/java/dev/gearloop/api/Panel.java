package dev.gearloop.api;

import java.util.Map;

/**
 * A view that a UI may offer: a title, and a call of one of the plugin's read-only tools whose {@link Card} it shows. Panels
 * with the same title share one view, in the order of their plugins' ids.
 */
public record Panel(String title, String tool, Map<String, Object> arguments) {
    public Panel {
        arguments = Map.copyOf(arguments);
    }

    public Panel(String title, String tool) {
        this(title, tool, Map.of());
    }
}
