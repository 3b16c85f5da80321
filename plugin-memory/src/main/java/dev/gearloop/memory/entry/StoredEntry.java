package dev.gearloop.memory.entry;

/** An entry and where it is. */
public record StoredEntry(Entry entry, EntryLocation location) {
    public String id() {
        return entry.id();
    }

    public Layer layer() {
        return location.layer();
    }

    public Partition partition() {
        return location.partition();
    }
}
