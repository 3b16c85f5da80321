package dev.gearloop.memory.importer.run;

import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/**
 * Whoever waits for an import.
 *
 * @param listener takes how many messages and lines are done, and a sentence that says so
 */
public record Progress(BiConsumer<Integer, String> listener, BooleanSupplier cancelled) {
    public void report(int done, String message) {
        listener.accept(done, message);
    }

    boolean isCancelled() {
        return cancelled.getAsBoolean();
    }
}
