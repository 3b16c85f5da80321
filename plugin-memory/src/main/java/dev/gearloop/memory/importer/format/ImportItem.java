package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.Partition;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One thing read from a source, not yet redacted or split.
 *
 * @param entry its id is the source's own, and stays so only in an export
 * @param folder the working directory in which it was said, if the source records one
 */
public record ImportItem(
        Entry entry,
        Layer layer,
        @Nullable Path folder,
        @Nullable Exported exported) {
    /** Where an exported entry was. */
    public record Exported(Partition partition, String workspaceName) {}

    public static ImportItem note(String text, Layer layer, Instant at, String source) {
        return new ImportItem(
                Entry.of("", at, text, Origin.IMPORT).with(Entry.SOURCE, source),
                layer,
                /* folder= */ null,
                /* exported= */ null);
    }

    /** Without an id, a message is known by its speaker and its time as the source spells it. */
    public static ImportItem said(
            String id, String session, String typedTime, Instant at, String speaker, String text) {
        Entry entry = Entry.of(id.isEmpty() ? typedTime + speaker : id, at, text, Origin.IMPORT)
                .with(Entry.SOURCE, id)
                .with(Entry.SESSION, session)
                .with(Entry.SPEAKER, speaker.strip());
        return new ImportItem(entry, Layer.EPISODIC, /* folder= */ null, /* exported= */ null);
    }

    /** Returns whether it was said in a session, as opposed to a fact or an exported entry. */
    public boolean isMessage() {
        return exported == null && layer == Layer.EPISODIC && entry.has(Entry.SESSION);
    }

    /** Names the program whose history it is from. */
    public ImportItem from(Format program) {
        return new ImportItem(entry.with(Entry.HARNESS, program.label()), layer, folder, exported);
    }

    public ImportItem in(Path directory) {
        return new ImportItem(entry, layer, directory, exported);
    }
}
