package dev.gearloop.host.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.host.HostException;
import java.net.URLDecoder;
import java.util.HashSet;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a schema's {@code $ref}s out in place, because several model providers refuse them. */
final class LocalReferences {
    private static final int MAX_SCHEMAS = 20_000;
    private static final Set<String> DATA = Set.of("const", "enum", "default", "examples");
    private static final Set<String> NAMED_SCHEMAS = Set.of("properties", "patternProperties", "dependentSchemas");
    private static final Set<String> DEFINITIONS = Set.of("$defs", "definitions");

    private final ObjectNode root;
    private final Set<String> open = new HashSet<>(Set.of(""));
    private int schemas;
    private boolean exact = true;

    LocalReferences(ObjectNode root) {
        this.root = root;
    }

    ObjectNode inlined() {
        return inline(root).asObject();
    }

    /** Returns whether the inlined schema means just the same. A definition that contains itself cannot be written out. */
    boolean isExact() {
        return exact;
    }

    private JsonNode inline(JsonNode schema) {
        if (++schemas > MAX_SCHEMAS) {
            throw new HostException("it has more than 20,000 parts once its references are written out");
        }
        if (schema.isArray()) {
            return root.arrayNode()
                    .addAll(schema.valueStream().map(this::inline).toList());
        }
        if (!schema.isObject()) {
            return schema;
        }
        if (schema.has("$dynamicRef") || schema.has("$recursiveRef")) {
            throw new HostException("it uses a dynamic reference; use a $ref to its own $defs");
        }
        ObjectNode copy = root.objectNode();
        if (schema.has("$ref") && target(schema.path("$ref").asString("")) instanceof ObjectNode target) {
            copy.setAll(target);
        }
        schema.forEachEntry((keyword, value) -> {
            if (!keyword.equals("$ref") && !DEFINITIONS.contains(keyword)) {
                JsonNode replaced = copy.replace(keyword, inline(keyword, value));
                exact &= replaced == null || keyword.matches("description|title");
            }
        });
        return copy;
    }

    private JsonNode inline(String keyword, JsonNode value) {
        if (DATA.contains(keyword)) {
            return value;
        }
        if (!NAMED_SCHEMAS.contains(keyword) || !value.isObject()) {
            return inline(value);
        }
        ObjectNode named = root.objectNode();
        value.forEachEntry((name, schema) -> named.set(name, inline(schema)));
        return named;
    }

    private JsonNode target(String reference) {
        String pointer = reference.matches("#(/.*)?")
                ? URLDecoder.decode(reference.substring(1).replace("+", "%2B"), UTF_8)
                : null;
        if (pointer == null || root.at(pointer).isMissingNode()) {
            throw new HostException("its $ref '" + reference
                    + "' does not point into the same schema; write the definition under $defs");
        }
        if (!open.add(pointer)) {
            exact = false;
            return root.at(pointer).has("type")
                    ? root.objectNode().set("type", root.at(pointer).get("type"))
                    : root.objectNode();
        }
        JsonNode target = inline(root.at(pointer));
        open.remove(pointer);
        exact &= target.isObject();
        return target;
    }
}
