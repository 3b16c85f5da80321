package dev.gearloop.support;

import java.io.IOException;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** JSON files that state the version of their format, so that an older Gearloop never misreads or rewrites a newer one. */
public final class VersionedJson {
    /** The version of every format so far. */
    public static final int VERSION = 1;

    private VersionedJson() {}

    /** Returns an object's fields as JSON, with the version first. */
    public static byte[] encode(Object value) {
        ObjectNode json = Json.MAPPER.createObjectNode().put("version", VERSION);
        return Json.MAPPER.writeValueAsBytes(json.setAll(Json.MAPPER.<ObjectNode>valueToTree(value)));
    }

    /**
     * Reads what {@link #encode} wrote.
     *
     * @throws IOException if the file cannot be read, or is of a newer version
     * @throws JacksonException if it is damaged
     */
    public static <T> T read(Path file, Class<T> type) throws IOException {
        return decode(file, DurableFiles.read(file), type);
    }

    /** As {@link #read}, for a file whose content is at hand. */
    public static <T> T decode(Path file, byte[] content, Class<T> type) throws IOException {
        ObjectNode json = Json.MAPPER.readValue(content, ObjectNode.class);
        requireSupported(file, json.required("version").asInt());
        return Json.MAPPER.treeToValue(json, type);
    }

    /** Refuses a version that is newer than this program's. */
    public static void requireSupported(Path file, int version) throws IOException {
        if (version > VERSION) {
            throw new IOException(file + " was written by a newer Gearloop");
        }
    }
}
