package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.exporter.Exporter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What {@link Exporter} writes. */
final class ExportFormat implements LineFormat {
    private static final int MAX_TEXT = 1024 * 1024;

    @Override
    public boolean recognises(JsonLine line) {
        return line.has(Exporter.VERSION_FIELD);
    }

    @Override
    public List<ImportItem> read(JsonLine line) {
        if (!line.required(Exporter.VERSION_FIELD).equals(String.valueOf(Exporter.VERSION))) {
            throw new IllegalArgumentException("it was exported by a newer Gearloop");
        }
        Map<String, String> attributes = new HashMap<>();
        line.field("attributes").forEachEntry((name, value) -> attributes.put(name, value.asString()));
        requireWellFormed(line, attributes.keySet());

        String key = line.text("workspace");
        boolean local = line.field("local").asBoolean(false) && !key.equals(Partition.GLOBAL.key());
        String name = line.text("workspaceName").isBlank() ? key : line.text("workspaceName");
        Entry entry = new Entry(line.text("id"), line.time("at"), line.text("text"), attributes);
        ImportItem.Exported from = new ImportItem.Exported(new Partition(key, local), name);
        return List.of(new ImportItem(entry, Layer.of(line.text("layer")), /* folder= */ null, from));
    }

    // The key becomes a folder's name, and the id and the attributes' names go into a file unescaped.
    private static void requireWellFormed(JsonLine line, Set<String> attributes) {
        boolean wellFormed = Entry.ID.matcher(line.required("id")).matches()
                && Partition.KEY.matcher(line.required("workspace")).matches()
                && line.required("layer").matches("(?i)semantic|procedural|episodic|working")
                && attributes.stream().allMatch(name -> name.matches("(?!(id|at|hidden)$)\\w+"))
                && line.required("text").length() <= MAX_TEXT;
        if (!wellFormed) {
            throw new IllegalArgumentException(
                    "its id, workspace, layer, text or attributes are not as an export has them");
        }
    }
}
