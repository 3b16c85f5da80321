package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.exporter.Exporter;
import dev.gearloop.memory.importer.source.JsonRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What {@link Exporter} writes. */
final class ExportFormat implements RecordFormat {
    private static final int MAX_TEXT = 1024 * 1024;

    @Override
    public boolean recognises(JsonRecord record) {
        return record.has(Exporter.VERSION_FIELD);
    }

    @Override
    public List<ImportItem> read(JsonRecord record) {
        if (!record.required(Exporter.VERSION_FIELD).equals(String.valueOf(Exporter.VERSION))) {
            throw new IllegalArgumentException("it was exported by a newer Gearloop");
        }
        Map<String, String> attributes = new HashMap<>();
        record.field("attributes").forEachEntry((name, value) -> attributes.put(name, value.asString()));
        requireWellFormed(record, attributes.keySet());

        String key = record.text("workspace");
        boolean local = record.field("local").asBoolean(false) && !key.equals(Partition.GLOBAL.key());
        String name = record.text("workspaceName").isBlank() ? key : record.text("workspaceName");
        Entry entry = new Entry(record.text("id"), record.time("at"), record.text("text"), attributes);
        ImportItem.Exported from = new ImportItem.Exported(new Partition(key, local), name);
        return List.of(new ImportItem(entry, Layer.of(record.text("layer")), /* folder= */ null, from));
    }

    // The key becomes a folder's name, and the id and the attributes' names go into a file unescaped.
    private static void requireWellFormed(JsonRecord record, Set<String> attributes) {
        boolean wellFormed = Entry.ID.matcher(record.required("id")).matches()
                && Partition.KEY.matcher(record.required("workspace")).matches()
                && record.required("layer").matches("(?i)semantic|procedural|episodic|working")
                && attributes.stream().allMatch(name -> name.matches("(?!(id|at|hidden)$)\\w+"))
                && record.required("text").length() <= MAX_TEXT;
        if (!wellFormed) {
            throw new IllegalArgumentException(
                    "its id, workspace, layer, text or attributes are not as an export has them");
        }
    }
}
