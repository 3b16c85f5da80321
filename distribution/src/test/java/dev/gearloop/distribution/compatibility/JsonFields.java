package dev.gearloop.distribution.compatibility;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;

/** Flattens JSON, so that one answer can be checked to hold all that another holds, and perhaps more. */
final class JsonFields {
    private JsonFields() {}

    /** Returns a line for each value, such as {@code .hits[0].text = "Tea"}. */
    static List<String> values(JsonNode json) {
        List<String> lines = new ArrayList<>();
        visit("", json, (path, value) -> lines.add(path + " = " + value));
        return lines;
    }

    /** Returns a line for each field with its type, such as {@code .hits[].text is STRING}. Schemas are not entered. */
    static Set<String> shape(JsonNode json) {
        Set<String> lines = new TreeSet<>();
        visit("", json, (path, value) -> {
            String field = path.replaceAll("\\[\\d+]", "[]");
            String schema = field.replaceFirst("(?i)(schema)\\..*", "$1");
            lines.add(schema.equals(field) ? field + " is " + value.getNodeType() : schema);
        });
        return lines;
    }

    private static void visit(String path, JsonNode json, BiConsumer<String, JsonNode> visitor) {
        if (json.isObject()) {
            json.forEachEntry((name, value) -> visit(path + "." + name, value, visitor));
        } else if (json.isArray()) {
            for (int index = 0; index < json.size(); index++) {
                visit(path + "[" + index + "]", json.get(index), visitor);
            }
        } else {
            visitor.accept(path, json);
        }
    }
}
