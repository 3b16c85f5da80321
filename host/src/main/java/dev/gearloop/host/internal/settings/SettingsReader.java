package dev.gearloop.host.internal.settings;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.gearloop.api.Secret;
import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.schema.Property;
import dev.gearloop.support.Json;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Spelling;
import dev.gearloop.support.UserPaths;
import dev.gearloop.support.Variables;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Turns settings as people type them into the JSON that their record expects. */
final class SettingsReader {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{env:(\\w+)}");

    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)key(?!word|board)|token(?!s|izer)|secret|passw|auth(?!or(?!iz))|credential|cookie|(?<![a-z])(pat|pass|pwd)(?![a-z])");
    // A word such as "postgres" may be a password, but masking it would spoil every text that mentions it.
    private static final Pattern HARMLESS_VALUE = Pattern.compile("[A-Za-z][a-z-]{0,14}|\\d{1,4}|[~.]?/[\\w./-]*");

    private final Map<String, String> environment;
    private final Consumer<String> problems;
    private final Set<String> secrets = new HashSet<>();

    SettingsReader(Map<String, String> environment, Consumer<String> problems) {
        this.environment = environment;
        this.problems = problems;
    }

    Set<String> secrets() {
        return Set.copyOf(secrets);
    }

    /** Reads an object. A null in the result asks for the default. */
    ObjectNode read(String path, JsonNode typed, Class<?> type, Path base) {
        ObjectNode values = Json.MAPPER.createObjectNode();
        for (Map.Entry<String, JsonNode> setting : typed.properties()) {
            Optional<Property> known = Property.named(type, setting.getKey());
            if (known.isEmpty()) {
                refuseUnknown(path, setting.getKey(), type);
                continue;
            }
            Property property = known.get();
            String name = path + "." + property.name();
            JsonNode given = setting.getValue().isString()
                    ? property.parse(setting.getValue().asString())
                    : setting.getValue();
            if (given.isObject()
                    && property.mapValueType().isPresent()
                    && (!values.has(property.name())
                            || values.get(property.name()).isObject())) {
                addEntries(name, given, property, base, values.withObjectProperty(property.name()));
            } else {
                setOnce(values, property.name(), value(name, given, property, base), name);
            }
        }
        return values;
    }

    private void refuseUnknown(String path, String key, Class<?> type) {
        List<String> names = Property.of(type).stream().map(Property::name).toList();
        JsonIgnoreProperties lenience = type.getAnnotation(JsonIgnoreProperties.class);
        if (lenience == null || !lenience.ignoreUnknown()) {
            throw new HostException("Bad settings for " + path + ": " + Spelling.unknown("setting", key, names));
        }
        if (Spelling.nearest(key, names).isPresent()) {
            problems.accept("A setting of " + path + " is ignored: " + Spelling.unknown("setting", key, names));
        }
    }

    private void addEntries(String name, JsonNode given, Property map, Path base, ObjectNode entries) {
        Class<?> type = map.mapValueType().orElseThrow();
        given.forEachEntry((key, value) -> {
            String entry = name + "." + key;
            if (type.isRecord() && value.isObject()) {
                setOnce(entries, key, read(entry, value, type, base), entry);
            } else if (type == String.class
                    && value.isValueNode()
                    && map.component().isAnnotationPresent(Secret.class)) {
                secretEntry(entry, key, value.asString("")).ifPresent(text -> setOnce(entries, key, text, entry));
            } else {
                setOnce(entries, key, value, entry);
            }
        });
    }

    /** Variables and headers are mostly harmless, and masking a word such as "production" would spoil every result. */
    private Optional<JsonNode> secretEntry(String name, String key, String text) {
        String value;
        try {
            value = Variables.expand(text, environment);
        } catch (IllegalArgumentException e) {
            problems.accept(name + " is left unset, because " + e.getMessage());
            return Optional.empty();
        }
        noteIfSecret(key, value);
        return Optional.of(StringNode.valueOf(value));
    }

    private void noteIfSecret(String name, String value) {
        boolean named = SECRET_NAME.matcher(name).find()
                && !HARMLESS_VALUE.matcher(value).matches();
        if (!value.isBlank() && (named || Redaction.of(value).count() > 0)) {
            secrets.add(value.strip().replaceFirst("(?i)^(bearer|basic|token) +", ""));
        }
    }

    private static void setOnce(ObjectNode values, String key, JsonNode value, String name) {
        if (values.replace(key, value) != null) {
            throw new HostException("Bad settings: " + name + " is set twice");
        }
    }

    private JsonNode value(String name, JsonNode value, Property property, Path base) {
        Class<?> type = property.elementType();
        if (value.isArray()) {
            ArrayNode elements = Json.MAPPER.createArrayNode();
            value.forEach(element -> elements.add(value(name + "[" + elements.size() + "]", element, property, base)));
            return elements;
        }
        if (value.isObject() && type.isRecord()) {
            return read(name, value, type, base);
        }
        if (!value.isString()) {
            return value;
        }
        String text = value.asString();
        Variables.namedIn(text).forEach(variable -> noteIfSecret(variable, environment.getOrDefault(variable, "")));
        if (type == Path.class) {
            return text.isBlank()
                    ? NullNode.getInstance()
                    : StringNode.valueOf(UserPaths.resolve(base, text).toString());
        }
        if (type.isEnum()) {
            return Stream.of(type.getEnumConstants())
                    .<JsonNode>map(Json.newMapper()::valueToTree)
                    .filter(constant -> constant.asString().equalsIgnoreCase(text))
                    .findFirst()
                    .orElse(value);
        }
        return property.component().isAnnotationPresent(Secret.class) ? secret(name, text) : value;
    }

    private JsonNode secret(String name, String text) {
        Matcher variable = VARIABLE.matcher(text);
        String secret = variable.matches() ? environment.getOrDefault(variable.group(1), "") : text;
        if (secret.isBlank()) {
            if (variable.matches()) {
                problems.accept(name + " is left unset, because the environment has no " + variable.group(1));
            }
            return NullNode.getInstance();
        }
        secrets.add(secret.strip());
        return StringNode.valueOf(secret.strip());
    }
}
