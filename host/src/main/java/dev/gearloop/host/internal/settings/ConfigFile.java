package dev.gearloop.host.internal.settings;

import dev.gearloop.host.HostException;
import dev.gearloop.support.Json;
import dev.gearloop.support.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads {@code config.json} as people write it. */
final class ConfigFile {
    private static final int VERSION = 1;
    private static final long MAX_BYTES = 1024 * 1024;

    private ConfigFile() {}

    /** Returns each id's settings. */
    static Map<String, ObjectNode> read(Path file) {
        return sections(file, bytes(file));
    }

    static Map<String, ObjectNode> sections(Path file, byte[] content) {
        JsonNode root = parse(file, content);
        if (!root.isMissingNode() && !root.isObject()) {
            throw new HostException(file + " must hold one object per plugin id, like {\"host\": {\"model\": \"…\"}}");
        }
        if (root.path("version").asInt(VERSION) > VERSION) {
            throw new HostException(
                    file + " has format version " + root.path("version") + ", which needs a newer Gearloop");
        }
        Map<String, ObjectNode> sections = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> section : root.properties()) {
            String id = section.getKey().toLowerCase(Locale.ROOT);
            if (id.equals("version")
                    || id.equals("$schema")
                    || section.getValue().isNull()) {
                continue;
            }
            if (!(section.getValue() instanceof ObjectNode values)) {
                throw new HostException(file + ": \"" + section.getKey()
                        + "\" must be a plugin id with an object of settings, like {\"host\": {\"model\": \"…\"}}");
            }
            if (sections.put(id, values) != null) {
                throw new HostException(file + ": \"" + id + "\" appears twice");
            }
        }
        return sections;
    }

    static byte[] bytes(Path file) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new HostException(file + " is larger than the limit of 1 MB");
            }
            return Files.readAllBytes(file);
        } catch (NoSuchFileException none) {
            return new byte[0];
        } catch (IOException e) {
            throw new HostException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    private static JsonNode parse(Path file, byte[] content) {
        try {
            return content.length == 0
                    ? MissingNode.getInstance()
                    : JsonText.reader().readTree(content);
        } catch (JacksonException e) {
            // An unquoted word may be a secret.
            String reason = Json.explain(e).replaceFirst("Unrecognized token '.*?'", "Unquoted text");
            throw new HostException(file + " is not valid JSON: " + reason, e);
        }
    }
}
