package dev.gearloop.host.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.Secret;
import dev.gearloop.host.HostException;
import dev.gearloop.host.PathLocks;
import dev.gearloop.host.SettingsForm;
import dev.gearloop.host.internal.schema.Property;
import dev.gearloop.host.internal.schema.SchemaDeriver;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Json;
import dev.gearloop.support.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The form for one id's section of {@code config.json}. */
public record FileSettingsForm(String id, Class<? extends Record> type, SettingsResolver resolver, SettingsJudge judge)
        implements SettingsForm {
    private static final String MASK = "********";

    @Override
    public JsonNode schema() {
        ObjectNode schema = SchemaDeriver.forInput(type, Json.newMapper());
        markSecrets(schema, type);
        return schema;
    }

    @Override
    public JsonNode values() {
        return masked(inFile(), type);
    }

    @Override
    public Set<String> overridden() {
        return resolver.overridden(id, type);
    }

    @Override
    public void save(ObjectNode changes) throws IOException {
        Path file = Files.exists(resolver.file()) ? resolver.file().toRealPath() : resolver.file();
        try (PathLock ignored = PathLocks.acquire(file)) {
            byte[] text = textWith(changes);
            judge.check(bind(text));
            DurableFiles.replace(file, text);
        }
    }

    @Override
    public boolean isTestable() {
        return judge.canTest();
    }

    @Override
    public String test(ObjectNode changes) {
        Record settings = with(changes);
        judge.check(settings);
        return judge.test(settings);
    }

    /** Returns the settings as they would be after some changes. */
    public Record with(ObjectNode changes) {
        return bind(textWith(changes));
    }

    private byte[] textWith(ObjectNode changes) {
        ObjectNode old = inFile();
        String text = StringUtils.stripStart(new String(ConfigFile.bytes(resolver.file()), UTF_8), "\uFEFF");
        if (text.contains("\uFFFD") || text.contains("\0")) {
            throw new HostException(resolver.file() + " is not UTF-8, so it can only be changed by hand");
        }
        for (Map.Entry<String, JsonNode> change : changes.properties()) {
            text = ConfigText.set(text, id, change.getKey(), unmasked(change.getKey(), change.getValue(), old));
        }
        return text.getBytes(UTF_8);
    }

    private Record bind(byte[] text) {
        return resolver.resolve(id, type, ConfigFile.sections(resolver.file(), text))
                .bind(type, Json.newMapper());
    }

    private static void markSecrets(JsonNode schema, Class<?> shape) {
        for (Property property : Property.of(shape)) {
            JsonNode listed = schema.path("properties").path(property.name());
            // A map with a description is derived in several parts.
            for (JsonNode own : listed.has("allOf") ? listed.path("allOf") : List.of(listed)) {
                JsonNode value = property.mapValueType().isPresent()
                        ? own.path("additionalProperties")
                        : own.has("items") ? own.path("items") : own;
                if (isSecret(property) && value instanceof ObjectNode secret) {
                    secret.put("writeOnly", true);
                }
                markSecrets(value, property.mapValueType().orElse(property.elementType()));
            }
        }
    }

    private ObjectNode inFile() {
        return ConfigFile.read(resolver.file()).getOrDefault(id, Json.MAPPER.createObjectNode());
    }

    /** An element of a list or a map keeps its secrets only if it is unchanged, so that no key can be pointed at another address. */
    private JsonNode unmasked(String key, JsonNode value, ObjectNode old) {
        JsonNode restored = value;
        Optional<Property> property = Property.named(type, key);
        if (value.isArray() && property.isPresent()) {
            List<JsonNode> before = old.propertyStream()
                    .filter(setting -> Spelling.fold(setting.getKey()).equals(Spelling.fold(key)))
                    .flatMap(setting -> setting.getValue().valueStream())
                    .toList();
            ArrayNode elements = Json.MAPPER.createArrayNode();
            for (int index = 0; index < value.size(); index++) {
                JsonNode element = value.get(index);
                List<JsonNode> alike = before.stream()
                        .filter(was -> masked(was, property.get()).equals(element))
                        .toList();
                // Elements that differ only in a secret can be told apart by their order, unless one has been removed.
                boolean areAllThere =
                        value.valueStream().filter(element::equals).count() == alike.size();
                int place = (int)
                        value.valueStream().limit(index).filter(element::equals).count();
                elements.add(areAllThere ? alike.get(place) : Set.copyOf(alike).size() == 1 ? alike.get(0) : element);
            }
            restored = elements;
        }
        if (value.isObject() && property.flatMap(Property::mapValueType).isPresent()) {
            restored = withUnchangedEntries(value, property.get(), old);
        }
        if (restored.toString().contains(MASK)) {
            throw new HostException(id + "." + key + " holds a hidden secret; type it again");
        }
        return restored;
    }

    private JsonNode withUnchangedEntries(JsonNode value, Property map, ObjectNode old) {
        ObjectNode entries = value.deepCopy().asObject();
        old.propertyStream()
                .filter(setting -> Property.named(type, setting.getKey())
                        .map(Property::name)
                        .equals(Optional.of(map.name())))
                .flatMap(setting -> setting.getValue().propertyStream())
                .filter(was -> maskedEntry(was.getValue(), map).equals(value.get(was.getKey())))
                .forEach(was -> entries.set(was.getKey(), was.getValue()));
        return entries;
    }

    private static JsonNode maskedEntry(JsonNode entry, Property map) {
        Class<?> valueType = map.mapValueType().orElseThrow();
        if (isSecret(map)) {
            return entry.isString() && entry.asString().matches("(\\w+ )?\\$\\{(env:)?\\w+}")
                    ? entry
                    : StringNode.valueOf(MASK);
        }
        return valueType.isRecord() && entry.isObject() ? masked(entry, valueType) : entry;
    }

    private static ObjectNode masked(JsonNode values, Class<?> shape) {
        ObjectNode shown = Json.MAPPER.createObjectNode();
        values.forEachEntry((key, value) ->
                Property.named(shape, key).ifPresent(property -> shown.set(property.name(), masked(value, property))));
        return shown;
    }

    private static JsonNode masked(JsonNode typed, Property property) {
        JsonNode value = typed.isString() && !isSecret(property) ? property.parse(typed.asString()) : typed;
        if (property.mapValueType().isPresent()
                && property.parse(typed.isString() ? typed.asString() : typed.toString()) instanceof ObjectNode map) {
            ObjectNode shown = Json.MAPPER.createObjectNode();
            map.forEachEntry((key, entry) -> shown.set(key, maskedEntry(entry, property)));
            return shown;
        }
        if (isSecret(property)) {
            return value.isNull() || (value.isString() && value.asString().matches("\\$\\{env:\\w+}|"))
                    ? value
                    : StringNode.valueOf(MASK);
        }
        if (value.isArray()) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(value.valueStream()
                            .map(element -> element.isString() ? element : masked(element, property))
                            .toList());
        }
        if (value.isObject() && property.elementType().isRecord()) {
            return masked(value, property.elementType());
        }
        return value.isString()
                ? StringNode.valueOf(value.asString().replaceFirst("(?i)^(https?://)[^/]*@", "$1" + MASK + "@"))
                : value;
    }

    private static boolean isSecret(Property property) {
        return property.component().isAnnotationPresent(Secret.class);
    }
}
