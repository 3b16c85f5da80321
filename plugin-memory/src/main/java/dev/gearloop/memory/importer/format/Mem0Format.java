package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.importer.source.JsonRecord;
import java.util.List;
import java.util.stream.Stream;

/** The memories that mem0 lists, and those in the export of its OpenMemory app. Each becomes a fact. */
final class Mem0Format implements RecordFormat {
    @Override
    public boolean recognises(JsonRecord record) {
        return !record.has("text")
                && (record.field("memory").isString()
                        || (record.has("content") && record.has("state") && !record.has("role")));
    }

    @Override
    public List<ImportItem> read(JsonRecord record) {
        record.requireUtf8();
        for (String state : List.of("deleted", "archived", "paused")) {
            if (record.is("state", state)) {
                throw new IllegalArgumentException("it is " + state + " in mem0, so it is left out");
            }
        }
        return List.of(ImportItem.note(
                record.required(record.firstOf("content", "memory")),
                Layer.SEMANTIC,
                record.time(record.firstOf("updated_at", "updatedAt", "created_at", "createdAt")),
                record.text("id")));
    }

    @Override
    public boolean isUnmistakable(JsonRecord record) {
        return record.has("id")
                && Stream.of("created_at", "createdAt", "user_id", "hash").anyMatch(record::has);
    }
}
