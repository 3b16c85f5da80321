package dev.gearloop.host.internal.schema;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.support.Json;
import dev.gearloop.support.Spelling;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** A record component, as it appears in JSON. */
public record Property(
        String name, RecordComponent component, @Nullable String defaultText) {
    // Every tool call needs them. A ClassValue is kept in the class itself, so it holds no plugin's loader.
    private static final ClassValue<List<Property>> OF_RECORDS = new ClassValue<>() {
        @Override
        protected List<Property> computeValue(Class<?> type) {
            return Stream.of(type.getRecordComponents()).map(Property::from).toList();
        }
    };

    public static List<Property> of(Class<?> type) {
        return type.isRecord() ? OF_RECORDS.get(type) : List.of();
    }

    private static Property from(RecordComponent component) {
        JsonProperty json = component.getAccessor().getAnnotation(JsonProperty.class);
        String name = json == null || json.value().isEmpty() ? component.getName() : json.value();
        return new Property(
                name, component, json == null || json.defaultValue().isEmpty() ? null : json.defaultValue());
    }

    public Class<?> type() {
        return component.getType();
    }

    public boolean isRequired() {
        return defaultText == null
                && type() != Optional.class
                && !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    /** Returns the type of the elements of a collection or optional, or else the type itself. */
    public Class<?> elementType() {
        if (!Map.class.isAssignableFrom(type())
                && component.getGenericType() instanceof ParameterizedType generic
                && generic.getActualTypeArguments()[0] instanceof Class<?> element) {
            return element;
        }
        return type();
    }

    /** Returns the type of a map's values, if the property is a map. */
    public Optional<Class<?>> mapValueType() {
        return Map.class.isAssignableFrom(type())
                        && component.getGenericType() instanceof ParameterizedType generic
                        && generic.getActualTypeArguments()[1] instanceof Class<?> value
                ? Optional.of(value)
                : Optional.empty();
    }

    /** Returns the other names under which a setting may be written. */
    public List<String> aliases() {
        JsonAlias alias = component.getAccessor().getAnnotation(JsonAlias.class);
        return alias == null ? List.of() : List.of(alias.value());
    }

    /** Finds the setting that a user means by a key. */
    public static Optional<Property> named(Class<?> type, String key) {
        return of(type).stream()
                .filter(property -> Stream.concat(Stream.of(property.name), property.aliases().stream())
                        .anyMatch(name -> Spelling.fold(name).equals(Spelling.fold(key))))
                .findFirst();
    }

    public Optional<JsonNode> defaultValue() {
        return Optional.ofNullable(defaultText).map(this::parse);
    }

    /** Reads a value that was typed without quotes. Text that does not fit stays text, for validation to name. */
    public JsonNode parse(String text) {
        Class<?> type = type() == Optional.class ? elementType() : type();
        boolean isJson = type.isPrimitive()
                || type.isRecord()
                || Stream.of(Number.class, Boolean.class, Collection.class, Map.class, JsonNode.class)
                        .anyMatch(kind -> kind.isAssignableFrom(type));
        try {
            return isJson && !text.isBlank()
                    ? Json.MAPPER.readTree(
                            type == boolean.class || type == Boolean.class ? text.toLowerCase(Locale.ROOT) : text)
                    : StringNode.valueOf(text);
        } catch (JacksonException notJson) {
            return StringNode.valueOf(text);
        }
    }

    /** Drops nulls, which models send for what they mean to leave out, and fills in defaults, at every depth. */
    public static void complete(JsonNode node, Class<?> type) {
        if (node.isArray()) {
            node.forEach(element -> complete(element, type));
        } else if (node instanceof ObjectNode object) {
            for (Property property : of(type)) {
                if (!property.isRequired() && !object.hasNonNull(property.name)) {
                    object.remove(property.name);
                    property.defaultValue().ifPresent(fallback -> object.set(property.name, fallback));
                }
                if (object.path(property.name).isString() && isMadeFromText(property.type())) {
                    JsonMapper mapper = Json.newMapper();
                    object.set(
                            property.name,
                            mapper.valueToTree(Binder.bind(mapper, object.get(property.name), property.type())));
                }
                JsonNode value = object.path(property.name);
                property.mapValueType()
                        .ifPresentOrElse(
                                valueType -> value.forEach(entry -> complete(entry, valueType)),
                                () -> complete(value, property.elementType()));
            }
        }
    }

    /** Its schema shows only the object, which is what a model should send. People may type the short form. */
    private static boolean isMadeFromText(Class<?> type) {
        return type.isRecord()
                && Stream.of(type.getDeclaredMethods())
                        .anyMatch(method -> method.isAnnotationPresent(JsonCreator.class)
                                && Arrays.equals(method.getParameterTypes(), new Class<?>[] {String.class}));
    }
}
