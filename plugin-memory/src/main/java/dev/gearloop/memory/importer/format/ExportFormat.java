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
import java.util.regex.Pattern;

/** What {@link Exporter} writes. */
final class ExportFormat implements RecordFormat {
    private static final int MAX_TEXT = 1024 * 1024;

    @Override
    public boolean recognises(JsonRecord record) {
        return record.has(Exporter.VERSION_FIELD);
    }

    @Override
    public void read(JsonRecord record, ItemSink sink) {
        requireKnownVersion(record);
        if (record.has("linkedTo")) {
            sink.links(workspace(record), names(record, "linkedTo", Partition.KEY));
        } else if (record.has("erased")) {
            sink.erased(record.field("local").asBoolean(false), names(record, "erased", Entry.ID));
        } else {
            read(record).forEach(sink::accept);
        }
    }

    @Override
    public List<ImportItem> read(JsonRecord record) {
        requireKnownVersion(record);
        Map<String, String> attributes = new HashMap<>();
        record.field("attributes").forEachEntry((name, value) -> attributes.put(name, value.asString()));
        requireWellFormed(record, attributes.keySet());

        Entry entry = new Entry(record.text("id"), record.time("at"), record.text("text"), attributes);
        return List.of(new ImportItem(entry, Layer.of(record.text("layer")), /* folder= */ null, workspace(record)));
    }

    private static void requireKnownVersion(JsonRecord record) {
        if (!record.required(Exporter.VERSION_FIELD).equals(String.valueOf(Exporter.VERSION))) {
            throw new IllegalArgumentException("it was exported by a newer Gearloop");
        }
    }

    private static ImportItem.Exported workspace(JsonRecord record) {
        String key = record.required("workspace");
        if (!Partition.KEY.matcher(key).matches()) {
            throw new IllegalArgumentException("its workspace is not as an export has it");
        }
        boolean local = record.field("local").asBoolean(false) && !key.equals(Partition.GLOBAL.key());
        String name = record.text("workspaceName").isBlank() ? key : record.text("workspaceName");
        return new ImportItem.Exported(new Partition(key, local), name);
    }

    private static List<String> names(JsonRecord record, String field, Pattern form) {
        List<String> names =
                record.field(field).valueStream().map(name -> name.asString("")).toList();
        if (!names.stream().allMatch(form.asMatchPredicate())) {
            throw new IllegalArgumentException("its " + field + " is not as an export has it");
        }
        return names;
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
