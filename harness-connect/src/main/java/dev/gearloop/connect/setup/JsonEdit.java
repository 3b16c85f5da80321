package dev.gearloop.connect.setup;

import dev.gearloop.support.Json;
import dev.gearloop.support.JsonText;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Our parts of a JSON file. */
record JsonEdit(Path file, String subject, List<Part> parts) implements Edit {
    /** One thing in the file. */
    interface Part {
        JsonText add(JsonText json);

        JsonText remove(JsonText json);
    }

    /** The entry of our MCP server. What the user has added to it stays. */
    record Server(List<String> path, ObjectNode wanted) implements Part {
        @Override
        public JsonText add(JsonText json) {
            return json.set(path, merged(json.at(path), wanted));
        }

        @Override
        public JsonText remove(JsonText json) {
            return json.remove(path);
        }
    }

    /** The strings in a list that begin with a prefix. */
    record Names(List<String> path, String prefix, List<String> names) implements Part {
        @Override
        public JsonText add(JsonText json) {
            JsonText changed = json;
            for (String name : names) {
                JsonNode element = StringNode.valueOf(prefix + name);
                if (changed.at(path).valueStream().noneMatch(element::equals)) {
                    changed = changed.append(path, element);
                }
            }
            return changed;
        }

        @Override
        public JsonText remove(JsonText json) {
            JsonText changed = json;
            for (int index = json.at(path).size() - 1; index >= 0; index--) {
                if (json.at(path).path(index).asString("").startsWith(prefix)) {
                    changed = changed.remove(Stream.<Object>concat(path.stream(), Stream.of(index))
                            .toList());
                }
            }
            return changed;
        }
    }

    JsonEdit(Path file, String subject, Part... parts) {
        this(file, subject, List.of(parts));
    }

    /** Lays our keys over an existing entry, also inside its objects. */
    static ObjectNode merged(JsonNode existing, ObjectNode wanted) {
        ObjectNode merged = existing.isObject() ? existing.deepCopy().asObject() : Json.MAPPER.createObjectNode();
        wanted.forEachEntry((key, value) ->
                merged.set(key, value instanceof ObjectNode inner ? merged(merged.path(key), inner) : value));
        return merged;
    }

    @Override
    public String add(String text) {
        JsonText json = new JsonText(text);
        for (Part part : parts) {
            json = part.add(json);
        }
        return json.text();
    }

    @Override
    public String remove(String text) {
        JsonText original = new JsonText(text);
        JsonText json = original;
        for (Part part : parts) {
            json = part.remove(json);
        }
        if (json.text().equals(original.text())) {
            return text;
        }
        return json.isBare() ? "" : json.text();
    }
}
