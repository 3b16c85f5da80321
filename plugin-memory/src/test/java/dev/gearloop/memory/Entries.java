package dev.gearloop.memory;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.StoredEntry;
import java.time.Instant;

/** Entries for tests that need no store. */
public final class Entries {
    public static final Instant AT = Instant.parse("2027-01-04T09:00:00Z");

    private Entries() {}

    public static Entry entry(String id, String text) {
        return Entry.of(id, AT, text, Origin.TOOL);
    }

    public static StoredEntry fact(Entry entry) {
        return new StoredEntry(entry, EntryLocation.parse("global/semantic.md").orElseThrow());
    }

    public static StoredEntry episode(Entry entry) {
        return new StoredEntry(
                entry,
                EntryLocation.parse("global/episodic/2027/2027-01-04-a.md").orElseThrow());
    }
}
