package dev.gearloop.connect.setup;

import dev.gearloop.support.JsonText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
            JsonText changed = json;
            // Key by key, so that comments inside the entry stay too.
            for (Map.Entry<String, JsonNode> field : wanted.properties()) {
                List<String> inner =
                        Stream.concat(path.stream(), Stream.of(field.getKey())).toList();
                changed = field.getValue() instanceof ObjectNode object
                        ? new Server(inner, object).add(changed)
                        : changed.set(inner, field.getValue());
            }
            return changed;
        }

        @Override
        public JsonText remove(JsonText json) {
            return json.remove(path);
        }
    }

    /** Some strings in a list, each after a prefix. */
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
                if (names.stream()
                        .map(prefix::concat)
                        .anyMatch(json.at(path).path(index).asString("")::equals)) {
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
