package dev.gearloop.mcp;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Rewrites what a server's schema says in a way that the host cannot read. The server still checks by its own. */
final class ServerSchemas {
    private static final Set<String> DATA = Set.of("const", "enum", "default", "examples");
    private static final Set<String> NAMED_SCHEMAS = Set.of("properties", "patternProperties", "$defs", "definitions");

    private ServerSchemas() {}

    /** Returns the schema in draft 2020-12, without the patterns that only JavaScript understands. */
    static JsonNode readable(JsonNode schema) {
        JsonNode copy = schema.deepCopy();
        rewrite(copy);
        return copy;
    }

    private static void rewrite(JsonNode node) {
        if (!(node instanceof ObjectNode schema)) {
            node.forEach(ServerSchemas::rewrite);
            return;
        }
        schema.remove("$schema");
        if (schema.path("items").isArray()) {
            schema.set("prefixItems", schema.remove("items"));
            Optional.ofNullable(schema.remove("additionalItems")).ifPresent(rest -> schema.set("items", rest));
        }
        moveBound(schema, "minimum", "exclusiveMinimum");
        moveBound(schema, "maximum", "exclusiveMaximum");
        if (schema.path("pattern").isString() && !compiles(schema.get("pattern").asString())) {
            schema.remove("pattern");
        }
        schema.forEachEntry((keyword, value) -> {
            if (NAMED_SCHEMAS.contains(keyword)) {
                value.forEach(ServerSchemas::rewrite);
            } else if (!DATA.contains(keyword)) {
                rewrite(value);
            }
        });
    }

    // In draft 4, a flag made the bound beside it exclusive.
    private static void moveBound(ObjectNode schema, String inclusive, String exclusive) {
        if (schema.path(exclusive).isBoolean() && schema.remove(exclusive).asBoolean() && schema.has(inclusive)) {
            schema.set(exclusive, schema.remove(inclusive));
        }
    }

    private static boolean compiles(String pattern) {
        try {
            Pattern.compile(pattern);
            return true;
        } catch (PatternSyntaxException e) {
            return false;
        }
    }
}
