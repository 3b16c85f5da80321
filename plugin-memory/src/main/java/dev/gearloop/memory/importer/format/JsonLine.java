package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.entry.Dates;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One line of a JSON Lines file. Letter case does not matter in its keys, and a field that is unusable throws {@link IllegalArgumentException}. */
public final class JsonLine {

    private final Map<String, JsonNode> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final String fileName;
    private final Instant fileTime;

    public JsonLine(JsonNode json, String fileName, Instant fileTime) {
        if (!json.isObject()) {
            throw new IllegalArgumentException("it is not a JSON object; each line must hold one");
        }
        json.forEachEntry((name, value) -> fields.put(name.strip(), value));
        this.fileName = fileName;
        this.fileTime = fileTime;
    }

    /** Returns the working directory that the line records. */
    public Optional<Path> folder() {
        return Optional.of(text("cwd")).filter(folder -> !folder.isBlank()).map(Path::of);
    }

    String fileName() {
        return fileName;
    }

    Instant fileTime() {
        return fileTime;
    }

    boolean has(String name) {
        return fields.containsKey(name);
    }

    /** Returns a field as a time. Without the field it is the file's time. */
    Instant time(String name) {
        try {
            return text(name).isBlank() ? fileTime : Dates.instant(text(name), ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("its \"" + name + "\" is unusable: " + e.getMessage(), e);
        }
    }

    String required(String name) {
        if (text(name).isBlank()) {
            throw new IllegalArgumentException("it has no \"" + name + "\"");
        }
        return text(name);
    }

    String text(String name) {
        JsonNode value = field(name);
        if (value.isContainer()) {
            throw new IllegalArgumentException("its \"" + name + "\" must be text");
        }
        if (value.isFloatingPointNumber()) {
            return value.decimalValue().stripTrailingZeros().toPlainString();
        }
        return value.isNull() || value.isMissingNode() ? "" : value.asString();
    }

    JsonNode field(String name) {
        return fields.getOrDefault(name, MissingNode.getInstance());
    }
}
