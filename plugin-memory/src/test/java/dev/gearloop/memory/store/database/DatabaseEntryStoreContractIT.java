package dev.gearloop.memory.store.database;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.EntryStoreContract;
import dev.gearloop.memory.store.file.FileEntryStore;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.postgres.PostgresServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("postgres")
class DatabaseEntryStoreContractIT extends EntryStoreContract {
    @RegisterExtension
    static final PostgresServer SERVER = new PostgresServer();

    @Override
    protected EntryStore open(String process) {
        environment.put("GEARLOOP_HOST_DATABASE", SERVER.address());
        PluginContext context = pluginContext(process);
        return new DatabaseEntryStore(
                new MemoryTables(context.database().orElseThrow()),
                new FileEntryStore(context, StoreFiles.localOnly(context)),
                context.clock());
    }
}
