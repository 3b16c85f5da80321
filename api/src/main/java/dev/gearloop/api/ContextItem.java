package dev.gearloop.api;

/**
 * Text to add to a conversation, whole or not at all. It is skipped as a repeat when the last item that was delivered under
 * its key had the same text.
 */
public record ContextItem(String key, String text) {
    public ContextItem {
        if (key.isBlank() || text.isBlank()) {
            throw new IllegalArgumentException("A context item needs a key and a text");
        }
    }
}
