package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.importer.source.JsonRecord;
import dev.gearloop.memory.importer.source.JsonRecords;
import dev.gearloop.memory.importer.source.Source;
import java.io.IOException;
import java.util.List;

/** A format whose JSON records each stand alone. */
interface RecordFormat extends SourceFormat {
    boolean recognises(JsonRecord record);

    @Override
    default boolean recognises(Source source) throws IOException {
        return source.firstRecord().filter(this::recognises).isPresent();
    }

    /** Returns whether a record that it recognises could hardly be other data, such as a program's settings. */
    default boolean isUnmistakable(JsonRecord record) {
        return true;
    }

    /**
     * Returns what a record holds, which may be nothing.
     *
     * @throws IllegalArgumentException with the cause, if the record is unusable
     */
    List<ImportItem> read(JsonRecord record);

    /** As above, for a format whose records hold more than entries. */
    default void read(JsonRecord record, ItemSink sink) {
        read(record).forEach(sink::accept);
    }

    @Override
    default void read(Source source, ItemSink sink) throws IOException {
        JsonRecords.read(source, record -> read(record, sink), sink::problem);
    }
}
