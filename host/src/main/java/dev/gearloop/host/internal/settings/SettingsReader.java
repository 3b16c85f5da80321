package dev.gearloop.host.internal.settings;

import dev.gearloop.api.Secret;
import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.schema.Property;
import dev.gearloop.support.Json;
import dev.gearloop.support.Spelling;
import dev.gearloop.support.UserPaths;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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
        List<Property> properties = Property.of(type);
        ObjectNode values = Json.MAPPER.createObjectNode();
        for (Map.Entry<String, JsonNode> setting : typed.properties()) {
            Property property = properties.stream()
                    .filter(candidate -> Spelling.fold(candidate.name()).equals(Spelling.fold(setting.getKey())))
                    .findFirst()
                    .orElseThrow(() -> new HostException("Bad settings for " + path + ": "
                            + Spelling.unknown(
                                    "setting",
                                    setting.getKey(),
                                    properties.stream().map(Property::name).toList())));
            String name = path + "." + property.name();
            JsonNode value = setting.getValue().isString()
                    ? property.parse(setting.getValue().asString())
                    : setting.getValue();
            if (values.replace(property.name(), value(name, value, property, base)) != null) {
                throw new HostException("Bad settings: " + name + " is set twice");
            }
        }
        return values;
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
