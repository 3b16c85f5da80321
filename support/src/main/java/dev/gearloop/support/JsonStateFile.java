package dev.gearloop.support;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.PluginContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import tools.jackson.core.JacksonException;

/**
 * A small piece of a plugin's state on this machine, which several processes share. Use it only for what can be lost: a
 * damaged file is logged, and reads as {@code empty}.
 */
public record JsonStateFile<T>(PluginContext context, String name, Class<T> type, T empty) {
    public T read() throws IOException {
        Path file = file();
        if (!Files.exists(file)) {
            return empty;
        }
        try {
            return VersionedJson.read(file, type);
        } catch (JacksonException e) {
            context.logger()
                    .log(
                            System.Logger.Level.WARNING,
                            file + " is damaged and starts afresh: " + e.getOriginalMessage());
            return empty;
        }
    }

    /** Changes the state under the file's lock, and returns the new state. Nothing is written if it is the same. */
    public T update(UnaryOperator<T> change) throws IOException {
        try (PathLock ignored = context.lock(file())) {
            T before = read();
            T after = change.apply(before);
            if (!after.equals(before)) {
                DurableFiles.replaceUnderLock(file(), VersionedJson.encode(after));
            }
            return after;
        }
    }

    public Path file() {
        return context.dataFolder().resolve(name + ".json");
    }
}
