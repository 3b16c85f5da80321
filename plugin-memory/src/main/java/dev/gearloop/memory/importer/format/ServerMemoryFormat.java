package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.importer.source.JsonRecord;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The knowledge graph of MCP's reference memory server: entities with observations, and relations. */
final class ServerMemoryFormat implements RecordFormat {
    @Override
    public boolean recognises(JsonRecord record) {
        return record.is("type", "entity") || record.is("type", "relation");
    }

    @Override
    public List<ImportItem> read(JsonRecord record) {
        record.requireUtf8();
        return record.text("type").equalsIgnoreCase("relation") ? List.of(relation(record)) : entity(record);
    }

    private static ImportItem relation(JsonRecord record) {
        String from = record.required("from");
        String fact = from + " " + record.required("relationType").replace('_', ' ') + " " + record.required("to");
        return ImportItem.note(fact, Layer.SEMANTIC, record.fileTime(), from);
    }

    private static List<ImportItem> entity(JsonRecord record) {
        String name = record.required("name");
        String subject = record.text("entityType").isBlank() ? name : name + " (" + record.text("entityType") + ")";
        JsonNode observations = record.field("observations");
        List<String> facts = (observations.isString() ? Stream.of(observations) : observations.valueStream())
                .map(fact -> subject + ": " + (fact.isString() ? fact.asString() : fact.toString()))
                .toList();
        return (facts.isEmpty() ? List.of(subject) : facts)
                .stream()
                        .map(fact -> ImportItem.note(fact, Layer.SEMANTIC, record.fileTime(), name))
                        .toList();
    }
}
