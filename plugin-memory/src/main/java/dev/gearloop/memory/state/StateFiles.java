package dev.gearloop.memory.state;

import dev.gearloop.api.PluginContext;
import dev.gearloop.support.JsonStateFile;

/** Places state files in the plugin's data folder, under the host's locks. */
public final class StateFiles {
    private StateFiles() {}

    public static <T> JsonStateFile<T> of(PluginContext context, String name, Class<T> type, T empty) {
        return new JsonStateFile<>(
                context.dataFolder().resolve(name + ".json"),
                path -> context.lockOnThisMachine(path)::close,
                context.logger(),
                type,
                empty);
    }
}
