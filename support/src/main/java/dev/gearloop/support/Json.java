package dev.gearloop.support;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

/** Gearloop's way of reading and writing JSON: strict about duplicate keys and depth, and without absent values. */
public final class Json {
    private static final int MAX_DEPTH = 100;

    /** Not for another class loader's types: a mapper caches classes, and would keep that loader alive. */
    public static final JsonMapper MAPPER = newMapper();

    private Json() {}

    public static JsonMapper newMapper() {
        JsonFactory factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .build())
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build();
        return JsonMapper.builder(factory)
                .addModule(new SimpleModule()
                        .addSerializer(Path.class, ToStringSerializer.instance)
                        .addDeserializer(Path.class, new PathReader()))
                .changeDefaultPropertyInclusion(
                        inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_ABSENT))
                .build();
    }

    /** Says in one line what is wrong with a text, and where. */
    public static String explain(JacksonException e) {
        String message = e.getOriginalMessage()
                .replaceAll(
                        "(?s)\\s*\\((for \\w+ starting at|start marker at|not recognized as one since|\\d+, from).*",
                        "");
        TokenStreamLocation at = e.getLocation();
        return at == null || at.getLineNr() < 1
                ? message
                : message + " (line " + at.getLineNr() + ", column " + at.getColumnNr() + ")";
    }

    /** Returns why a tree would not survive being written and read, if it would not. */
    public static Optional<String> loss(JsonNode node) {
        return loss(node, 0).map(reason -> "$" + reason);
    }

    private static Optional<String> loss(JsonNode node, int depth) {
        if (depth > MAX_DEPTH) {
            return Optional.of(" is nested more than " + MAX_DEPTH + " deep");
        }
        if ((node.isDouble() || node.isFloat())
                && !Double.isFinite(node.numberValue().doubleValue())) {
            return Optional.of(" is " + node.numberValue() + ", which JSON cannot hold");
        }
        for (Map.Entry<String, JsonNode> property : node.properties()) {
            Optional<String> loss = loss(property.getValue(), depth + 1);
            if (loss.isPresent()) {
                return Optional.of("." + property.getKey() + loss.get());
            }
        }
        for (int index = 0; node.isArray() && index < node.size(); index++) {
            Optional<String> loss = loss(node.get(index), depth + 1);
            if (loss.isPresent()) {
                return Optional.of("[" + index + "]" + loss.get());
            }
        }
        return Optional.empty();
    }

    // Jackson's own takes any text with a colon for a URI.
    private static final class PathReader extends ValueDeserializer<Path> {
        @Override
        public Path deserialize(JsonParser parser, DeserializationContext context) {
            return Path.of(parser.getValueAsString());
        }
    }
}
