package dev.gearloop.stub;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.support.Json;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds what would make a tool's schema fail only when a model first uses it. */
final class SchemaFaults {
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            builder -> builder.schemaLoader(loader -> loader.fetchRemoteResources(false)));

    // The library carries this schema; nothing is fetched.
    private static final Schema META_SCHEMA =
            REGISTRY.getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_2020_12.getDialectId()));

    private SchemaFaults() {}

    static List<String> of(ToolDescriptor tool) {
        List<String> faults = new ArrayList<>();
        in(tool.inputSchema()).forEach(fault -> faults.add("The input schema of " + tool.name() + " " + fault));
        in(tool.outputSchema()).forEach(fault -> faults.add("The output schema of " + tool.name() + " " + fault));
        return faults;
    }

    private static List<String> in(JsonNode given) {
        // Read from text, as a model gets it. The host takes every schema for draft 2020-12, whatever it declares.
        ObjectNode schema =
                Json.MAPPER.readValue(given.toString(), ObjectNode.class).without(List.of("$schema", "$id"));
        List<String> violations = META_SCHEMA.validate(schema).stream()
                .filter(violation -> !isAboutAnAnnotation(violation))
                .map(violation -> "is not valid JSON Schema: " + violation)
                .limit(1)
                .toList();
        if (!violations.isEmpty()) {
            return violations;
        }
        try {
            REGISTRY.getSchema(schema).initializeValidators();
        } catch (RuntimeException e) {
            return List.of("cannot be compiled: " + e.getMessage());
        }
        return contradictions(schema);
    }

    // A malformed title or example changes nothing about which calls work.
    private static boolean isAboutAnAnnotation(com.networknt.schema.Error violation) {
        return violation.getSchemaLocation().toString().contains("/meta/meta-data");
    }

    private static List<String> contradictions(JsonNode schema) {
        List<String> faults = new ArrayList<>();
        JsonNode properties = schema.path("properties");
        boolean closed = !schema.path("additionalProperties").asBoolean(true) && !schema.has("patternProperties");
        for (JsonNode required : schema.path("required")) {
            if (closed && !properties.has(required.asString())) {
                faults.add("requires " + required + " and does not allow it");
            }
        }

        return faults;
    }
}
