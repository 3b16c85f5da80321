package dev.gearloop.memory.importer.format;

import java.util.List;

/** A plain conversation: each line has a text, and may have an id, a session, a time and a speaker. */
final class TranscriptFormat implements LineFormat {
    @Override
    public boolean recognises(JsonLine line) {
        return line.has("text");
    }

    @Override
    public List<ImportItem> read(JsonLine line) {
        String session = line.text("session").isEmpty() ? line.fileName() : line.text("session");
        return List.of(ImportItem.said(
                line.text("id"),
                session,
                line.text("at"),
                line.time("at"),
                line.text("speaker"),
                line.required("text")));
    }
}
