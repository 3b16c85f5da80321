package dev.gearloop.memory.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A small JSON file of this machine's, which several processes share. */
public record Ledger<T>(PluginContext context, String name, Class<T> type, T empty) {
    public static final JsonMapper JSON = JsonMapper.builder()
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_ABSENT))
            .build();
    private static final int VERSION = 1;

    /** Returns the content. A damaged ledger is logged and starts afresh: it holds no memory. */
    public T read() throws IOException {
        if (!Files.exists(file())) {
            return empty;
        }
        try {
            return decode(file(), type);
        } catch (JacksonException e) {
            context.logger()
                    .log(
                            System.Logger.Level.WARNING,
                            file() + " is damaged and starts afresh: " + e.getOriginalMessage());
            return empty;
        }
    }

    public T update(UnaryOperator<T> change) throws IOException {
        try (PathLock ignored = context.lock(file())) {
            T before = read();
            T after = change.apply(before);
            if (!after.equals(before)) {
                Disk.replace(file(), encode(after));
            }
            return after;
        }
    }

    public static byte[] encode(Object value) {
        return JSON.writeValueAsBytes(
                JSON.createObjectNode().put("version", VERSION).setAll(JSON.<ObjectNode>valueToTree(value)));
    }

    public static <T> T decode(Path file, Class<T> type) throws IOException {
        ObjectNode json = JSON.readValue(Disk.read(file), ObjectNode.class);
        if (json.required("version").asInt() > VERSION) {
            throw new IOException(file + " was written by a newer Gearloop");
        }
        return JSON.treeToValue(json, type);
    }

    public Path file() {
        return context.dataFolder().resolve(name + ".json");
    }
}
