package dev.gearloop.host.internal.settings;

import dev.gearloop.support.JsonText;
import dev.gearloop.support.Spelling;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Changes one setting in the text of {@code config.json}, however the user has spelt its name. */
final class ConfigText {
    private ConfigText() {}

    static String set(String text, String id, String key, JsonNode value) {
        JsonText file = new JsonText(text);
        String section = spelling(file.at(List.of()), id);
        return file.set(List.of(section, spelling(file.at(List.of(section)), key)), value)
                .text();
    }

    private static String spelling(JsonNode object, String name) {
        return object.propertyNames().stream()
                .filter(typed -> Spelling.fold(typed).equals(Spelling.fold(name)))
                .findFirst()
                .orElse(name);
    }
}
