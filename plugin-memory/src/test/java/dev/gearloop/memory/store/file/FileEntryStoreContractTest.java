package dev.gearloop.memory.store.file;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.EntryStoreContract;

class FileEntryStoreContractTest extends EntryStoreContract {
    @Override
    protected EntryStore open(String process) {
        PluginContext context = pluginContext();
        return new FileEntryStore(context, new StoreFiles(context, context::memoryRoot));
    }
}
