package dev.gearloop.host.internal.settings;

import dev.gearloop.support.Spelling;
import java.util.List;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Changes one setting in the text of {@code config.json}, so that the user's comments and layout stay. */
final class ConfigText {
    private ConfigText() {}

    static String set(String text, String id, String key, JsonNode value) {
        String file = ConfigFile.reader().readTree(text).isObject() ? text : (text + "\n{\n}\n").stripLeading();
        try (JsonParser parser = ConfigFile.reader().createParser(file)) {
            parser.nextToken();
            return set(file, parser, List.of(id, key), value);
        }
    }

    /** The parser stands at the start of the object that holds the path. */
    private static String set(String file, JsonParser parser, List<String> path, JsonNode value) {
        int opening = (int) parser.currentTokenLocation().getCharOffset() + 1;
        String indent = path.size() == 1 ? "\n    " : "\n  ";
        String written = path.size() == 1
                ? value.toString()
                : "{\n    " + StringNode.valueOf(path.get(1)) + ": " + value + "\n  }";
        boolean empty = true;
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            empty = false;
            boolean wanted = Spelling.fold(name).equals(Spelling.fold(path.get(0)));
            if (parser.nextToken() == JsonToken.START_OBJECT && wanted && path.size() > 1) {
                return set(file, parser, path.subList(1, 2), value);
            }
            int start = (int) parser.currentTokenLocation().getCharOffset();
            parser.skipChildren().finishToken();
            if (wanted) {
                return file.substring(0, start)
                        + written
                        + file.substring((int) parser.currentLocation().getCharOffset());
            }
        }
        return file.substring(0, opening) + indent + StringNode.valueOf(path.get(0)) + ": " + written
                + (empty ? "" : ",") + file.substring(opening);
    }
}
