package dev.gearloop.host.internal.schema;

import static java.util.stream.Collectors.joining;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.PathType;
import dev.gearloop.host.HostException;
import dev.gearloop.support.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** A JSON Schema that can say what is wrong with a value. */
public final class Validator {
    private static final int MAX_ERRORS_SHOWN = 5;

    private final JsonNode json;
    private final JsonNode enforced;
    private volatile @Nullable Schema compiled;

    public Validator(ObjectNode given) {
        LocalReferences references = new LocalReferences(given);
        ObjectNode schema = references.inlined();
        enforced = references.isExact() ? schema : given;
        if (!schema.path("type").equals(StringNode.valueOf("object"))) {
            throw new HostException("the schema's root must have \"type\": \"object\"");
        }

        if (!schema.has("properties")) {
            // Some providers refuse an object schema without it.
            schema.putObject("properties");
        }
        json = schema;
    }

    public JsonNode json() {
        return json.deepCopy();
    }

    public Optional<String> violations(JsonNode value) {
        List<com.networknt.schema.Error> all = compiled().validate(value);
        if (all.isEmpty()) {
            return Optional.empty();
        }
        List<com.networknt.schema.Error> relevant = BranchErrors.relevant(all);
        List<String> errors = (relevant.isEmpty() ? all : relevant)
                .stream().map(this::describe).distinct().toList();
        String shown = errors.stream().limit(MAX_ERRORS_SHOWN).collect(joining("; "));
        return Optional.of(
                errors.size() > MAX_ERRORS_SHOWN
                        ? shown + "; and " + (errors.size() - MAX_ERRORS_SHOWN) + " more"
                        : shown);
    }

    private Schema compiled() {
        Schema schema = compiled;
        if (schema == null) {
            ObjectNode local = enforced.deepCopy().asObject();
            local.remove(List.of("$schema", "$id"));
            schema = Registry.OFFLINE.getSchema(local);
            compiled = schema;
        }
        return schema;
    }

    private String describe(com.networknt.schema.Error error) {
        String path = error.getInstanceLocation().toString();
        if ("additionalProperties".equals(error.getKeyword())) {
            JsonNode owner = json;
            for (int index = 0; index < error.getEvaluationPath().getNameCount() - 1; index++) {
                Object step = error.getEvaluationPath().getElement(index);
                owner = step instanceof Integer position ? owner.path(position) : owner.path(step.toString());
            }
            return path + ": "
                    + Spelling.unknown(
                            "property",
                            error.getProperty(),
                            owner.path("properties").propertyNames());
        }
        return path + ": " + error.getMessage();
    }

    private static final class Registry {
        static final SchemaRegistry OFFLINE = SchemaRegistry.withDefaultDialect(
                SpecificationVersion.DRAFT_2020_12,
                builder -> builder.schemaCacheEnabled(false)
                        .schemaLoader(loader -> loader.fetchRemoteResources(false))
                        .schemaRegistryConfig(SchemaRegistryConfig.builder()
                                .pathType(PathType.JSON_PATH)
                                .locale(Locale.ROOT)
                                .build()));
    }
}
