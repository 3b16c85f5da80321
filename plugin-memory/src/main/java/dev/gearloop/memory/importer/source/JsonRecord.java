package dev.gearloop.memory.importer.source;

import dev.gearloop.memory.entry.Dates;
import dev.gearloop.support.Json;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * One JSON object of a source: a line, or an element of an array. Letter case does not matter in its keys, and a field
 * that is unusable throws {@link IllegalArgumentException}.
 */
public final class JsonRecord {
    private final Map<String, JsonNode> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Source source;
    private final @Nullable JsonRecord parent;
    private final int number;
    private final boolean isUtf8;

    JsonRecord(JsonNode json, Source source, @Nullable JsonRecord parent, int number, boolean isUtf8) {
        if (!json.isObject()) {
            throw new IllegalArgumentException("it is not a JSON object");
        }
        json.forEachEntry((name, value) -> fields.put(name.strip(), value));
        this.source = source;
        this.parent = parent;
        this.number = number;
        this.isUtf8 = isUtf8;
    }

    /** Returns its place among the file's records. */
    public int number() {
        return number;
    }

    /** For formats that people save themselves. What a program wrote may rightly hold the mark of a bad byte. */
    public void requireUtf8() {
        if (!isUtf8) {
            throw new IllegalArgumentException(Source.NOT_UTF_8);
        }
    }

    /** Returns the object in whose array it stands. Around a bare array, and around a line, there is an empty one. */
    public JsonRecord parent() {
        return parent == null ? child(MissingNode.getInstance()) : parent;
    }

    public boolean isEmpty() {
        return fields.isEmpty();
    }

    public boolean isInArray() {
        return parent != null;
    }

    /** Wraps an object inside this one. Any other value gives an empty record. */
    public JsonRecord child(JsonNode json) {
        return new JsonRecord(json.isObject() ? json : Json.MAPPER.createObjectNode(), source, this, number, isUtf8);
    }

    public JsonRecord child(String name) {
        return child(field(name));
    }

    /** Returns the working directory that a field records. */
    public Optional<Path> folder(String name) {
        return Optional.of(text(name)).filter(folder -> !folder.isBlank()).map(Path::of);
    }

    public String fileName() {
        return source.fileName();
    }

    public Instant fileTime() {
        return source.changedAt();
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }

    /** Returns the first of some names under which it has a value, or else the last of them. */
    public String firstOf(String... names) {
        return Stream.of(names)
                .filter(name -> has(name) && !field(name).isNull())
                .findFirst()
                .orElse(names[names.length - 1]);
    }

    /** Returns a field as a time. Without the field it is the file's time. */
    public Instant time(String name) {
        return time(name, fileTime());
    }

    public Instant time(String name, Instant otherwise) {
        try {
            return text(name).isBlank() ? otherwise : Dates.instant(text(name), ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("its \"" + name + "\" is unusable: " + e.getMessage(), e);
        }
    }

    public String required(String name) {
        if (text(name).isBlank()) {
            throw new IllegalArgumentException("it has no \"" + name + "\"");
        }
        return text(name);
    }

    public String text(String name) {
        JsonNode value = field(name);
        if (value.isContainer()) {
            throw new IllegalArgumentException("its \"" + name + "\" must be text");
        }
        if (value.isFloatingPointNumber()) {
            return value.decimalValue().stripTrailingZeros().toPlainString();
        }
        return value.isNull() || value.isMissingNode() ? "" : value.asString();
    }

    /** Returns whether a field is a text, in any letter case. It never throws. */
    public boolean is(String name, String text) {
        return field(name).isString() && field(name).asString().equalsIgnoreCase(text);
    }

    public boolean isSet(String flag) {
        return field(flag).asBoolean(false);
    }

    public JsonNode field(String name) {
        return fields.getOrDefault(name, MissingNode.getInstance());
    }
}
