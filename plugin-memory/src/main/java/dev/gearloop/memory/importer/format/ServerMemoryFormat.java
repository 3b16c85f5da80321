package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.entry.Layer;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The knowledge graph of MCP's reference memory server: entities with observations, and relations. */
final class ServerMemoryFormat implements LineFormat {
    @Override
    public boolean recognises(JsonLine line) {
        return line.text("type").matches("(?i)entity|relation");
    }

    @Override
    public List<ImportItem> read(JsonLine line) {
        return line.text("type").equalsIgnoreCase("relation") ? List.of(relation(line)) : entity(line);
    }

    private static ImportItem relation(JsonLine line) {
        String from = line.required("from");
        String fact = from + " " + line.required("relationType").replace('_', ' ') + " " + line.required("to");
        return ImportItem.note(fact, Layer.SEMANTIC, line.fileTime(), from);
    }

    private static List<ImportItem> entity(JsonLine line) {
        String name = line.required("name");
        String subject = line.text("entityType").isBlank() ? name : name + " (" + line.text("entityType") + ")";
        JsonNode observations = line.field("observations");
        List<String> facts = (observations.isString() ? Stream.of(observations) : observations.valueStream())
                .map(fact -> subject + ": " + (fact.isString() ? fact.asString() : fact.toString()))
                .toList();
        return (facts.isEmpty() ? List.of(subject) : facts)
                .stream()
                        .map(fact -> ImportItem.note(fact, Layer.SEMANTIC, line.fileTime(), name))
                        .toList();
    }
}
