package dev.gearloop.memory.store;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;

/** An entry and where it is. */
public record Stored(Entry entry, MemoryPath file) {
    public String id() {
        return entry.id();
    }

    public Layer layer() {
        return file.layer();
    }

    public Place place() {
        return file.place();
    }
}
