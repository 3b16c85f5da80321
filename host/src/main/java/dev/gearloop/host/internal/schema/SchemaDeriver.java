package dev.gearloop.host.internal.schema;

import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import com.github.victools.jsonschema.module.jackson.JacksonSchemaModule;
import dev.gearloop.host.HostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Derives a flat JSON Schema from a record. */
public final class SchemaDeriver {
    private SchemaDeriver() {}

    /** Derives a schema that refuses unknown properties. */
    public static ObjectNode forInput(Class<?> type, JsonMapper mapper) {
        return new SchemaGenerator(configuration(mapper)
                        .with(Option.FORBIDDEN_ADDITIONAL_PROPERTIES_BY_DEFAULT)
                        .build())
                .generateSchema(type);
    }

    /** Derives a schema that lets a later version of the tool add properties. */
    public static ObjectNode forOutput(Class<?> type, JsonMapper mapper) {
        return new SchemaGenerator(configuration(mapper).build()).generateSchema(type);
    }

    /** Refuses a record that contains itself, which only a {@code $ref} could describe. */
    public static Class<?> requireFinite(Class<?> type) {
        requireFinite(type, List.of());
        return type;
    }

    private static void requireFinite(Class<?> type, List<Class<?>> enclosing) {
        if (enclosing.contains(type)) {
            throw new HostException("the record " + type.getSimpleName()
                    + " contains itself; flatten it, or use JsonNode for the inner part");
        }
        List<Class<?>> path = new ArrayList<>(enclosing);
        path.add(type);
        Property.of(type).forEach(property -> requireFinite(property.elementType(), path));
    }

    private static SchemaGeneratorConfigBuilder configuration(JsonMapper mapper) {
        SchemaGeneratorConfigBuilder builder = new SchemaGeneratorConfigBuilder(
                        mapper, SchemaVersion.DRAFT_2020_12, OptionPreset.PLAIN_JSON)
                .with(Option.INLINE_ALL_SCHEMAS, Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES)
                .without(Option.SCHEMA_VERSION_INDICATOR);
        builder.forTypesInGeneral()
                .withPropertySorter((unusedFirst, unusedSecond) -> 0)
                .withCustomDefinitionProvider((type, context) -> special(type.getErasedType(), mapper));
        builder.forFields()
                .withRequiredCheck(
                        field -> property(field).map(Property::isRequired).orElse(false))
                .withDefaultResolver(
                        field -> property(field).flatMap(Property::defaultValue).orElse(null));
        return builder.with(new JacksonSchemaModule());
    }

    private static Optional<Property> property(FieldScope field) {
        return Property.of(field.getRawMember().getDeclaringClass()).stream()
                .filter(property -> !field.isFakeContainerItemScope()
                        && property.component().getName().equals(field.getDeclaredName()))
                .findFirst();
    }

    private static @Nullable CustomDefinition special(Class<?> type, JsonMapper mapper) {
        ObjectNode schema = mapper.createObjectNode();
        if (type.isEnum()) {
            // Asking the mapper keeps the schema true to every way of renaming a constant.
            JsonNode constants = mapper.valueToTree(type.getEnumConstants());
            schema.put("type", constants.path(0).isNumber() ? "number" : "string")
                    .set("enum", constants);
        } else if (type == Path.class || type == Duration.class || type == byte[].class) {
            schema.put("type", "string");
        } else if (type == ObjectNode.class) {
            schema.put("type", "object");
        } else if (!JsonNode.class.isAssignableFrom(type)) {
            return null;
        }
        return new CustomDefinition(
                schema, CustomDefinition.DefinitionType.INLINE, CustomDefinition.AttributeInclusion.NO);
    }
}
