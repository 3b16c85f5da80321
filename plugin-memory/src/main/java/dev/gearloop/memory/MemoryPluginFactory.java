package dev.gearloop.memory;

import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.service.MemorySettings;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.memory.sync.Sync;
import java.util.Optional;

/** Found by {@code ServiceLoader}. */
public final class MemoryPluginFactory implements PluginFactory {
    @Override
    public String id() {
        return "memory";
    }

    @Override
    public Optional<Class<? extends Record>> settingsType() {
        return Optional.of(MemorySettings.class);
    }

    @Override
    public Plugin create(PluginContext context) {
        return new MemoryPlugin(
                Memory.open(context, new StoreFiles(context, () -> Sync.ensureRepository(context.memoryRoot()))));
    }
}
