package dev.gearloop.host.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The value of every secret setting that was ever read, so that none leaves the host. Thread-safe. */
public final class KnownSecrets {
    private static final String MASK = "***";

    // A short placeholder, as local models take for a key, is part of many a harmless text.
    private static final int SHORTEST_REAL_SECRET = 8;

    private record Known(String owner, String value, List<String> spellings) {}

    // The longest first, in case one contains another.
    private final Set<Known> secrets = new ConcurrentSkipListSet<>(
            Comparator.comparingInt((Known secret) -> -secret.value().length())
                    .thenComparing(Known::value)
                    .thenComparing(Known::owner));

    public void add(String owner, Set<String> values) {
        values.forEach(value -> secrets.add(new Known(owner, value, spellings(value))));
    }

    /** Masks text that no plugin wrote. A placeholder is left, since it is an ordinary word there. */
    public String mask(String text) {
        return mask("", text);
    }

    /** Masks what a plugin returns. A short secret is masked only as a whole word, and only in its own plugin's text. */
    public String mask(String pluginId, String text) {
        String masked = text;
        for (Known secret : secrets) {
            if (!isPlaceholder(secret)) {
                for (String spelling : secret.spellings()) {
                    masked = masked.replace(spelling, MASK);
                }
            } else if (secret.owner().equals(pluginId)) {
                masked = masked.replaceAll("(?<!\\w)" + Pattern.quote(secret.value()) + "(?!\\w)", MASK);
            }
        }
        return masked;
    }

    /** Masks every text in a tree, and returns a copy if there is any secret to look for. */
    public JsonNode mask(String pluginId, JsonNode json) {
        if (secrets.isEmpty()) {
            return json;
        }
        if (json.isString()) {
            return StringNode.valueOf(mask(pluginId, json.asString()));
        }
        if (json.isArray()) {
            ArrayNode elements = JsonNodeFactory.instance.arrayNode();
            json.forEach(element -> elements.add(mask(pluginId, element)));
            return elements;
        }
        if (json.isObject()) {
            ObjectNode fields = JsonNodeFactory.instance.objectNode();
            json.forEachEntry((name, value) -> fields.set(mask(pluginId, name), mask(pluginId, value)));
            return fields;
        }
        return json;
    }

    /** Returns whether a variable's value gives a secret away. */
    boolean isIn(String value) {
        return secrets.stream()
                .map(Known::value)
                .anyMatch(secret ->
                        secret.length() < SHORTEST_REAL_SECRET ? value.equals(secret) : value.contains(secret));
    }

    // A local model's key is a word such as lm-studio. No provider issues one without a digit or a capital.
    private static boolean isPlaceholder(Known secret) {
        return secret.value().length() < SHORTEST_REAL_SECRET
                || (secret.owner().equals(SettingsResolver.HOST)
                        && secret.value()
                                .chars()
                                .allMatch(character -> character == '-' || Character.isLowerCase(character)));
    }

    /** Returns a secret as it is, as JSON writes it, and as a URL does. */
    private static List<String> spellings(String secret) {
        String quoted = StringNode.valueOf(secret).toString();
        return List.of(secret, quoted.substring(1, quoted.length() - 1), URLEncoder.encode(secret, UTF_8));
    }
}
