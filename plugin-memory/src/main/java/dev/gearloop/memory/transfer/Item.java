package dev.gearloop.memory.transfer;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.store.Place;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One thing read from a source, not yet redacted or split.
 *
 * @param entry its id is the source's own, and stays so only in an export
 * @param folder the working directory in which it was said, if the source records one
 */
record Item(
        Entry entry,
        Layer layer,
        @Nullable Path folder,
        @Nullable Exported exported) {
    /** Where an exported entry was. */
    record Exported(Place place, String workspaceName) {}

    static Item note(String text, Layer layer, Instant at, String source) {
        return new Item(Entry.of("", at, text, "import").with(Entry.SOURCE, source), layer, null, null);
    }

    /** Without an id, a message is known by its speaker and its time as the source spells it. */
    static Item said(String id, String session, String typedTime, Instant at, String speaker, String text) {
        Entry entry = Entry.of(id.isEmpty() ? typedTime + speaker : id, at, text, "import")
                .with(Entry.SOURCE, id)
                .with(Entry.SESSION, session)
                .with(Entry.SPEAKER, speaker.strip());
        return new Item(entry, Layer.EPISODIC, null, null);
    }

    Item in(@Nullable Path directory) {
        return new Item(entry, layer, directory, exported);
    }
}
