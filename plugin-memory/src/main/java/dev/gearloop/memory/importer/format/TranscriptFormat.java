package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.importer.source.JsonRecord;
import java.util.List;

/** A plain conversation: each line has a text, and may have an id, a session, a time and a speaker. */
final class TranscriptFormat implements RecordFormat {
    @Override
    public boolean recognises(JsonRecord record) {
        return record.has("text");
    }

    @Override
    public List<ImportItem> read(JsonRecord record) {
        record.requireUtf8();
        String session = record.text("session").isEmpty() ? record.fileName() : record.text("session");
        return List.of(ImportItem.said(
                record.text("id"),
                session,
                record.text("at"),
                record.time("at"),
                record.text("speaker"),
                record.required("text")));
    }

    @Override
    public boolean isUnmistakable(JsonRecord record) {
        return record.has("speaker");
    }
}
