package dev.gearloop.memory;

import dev.gearloop.api.Database;
import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.capture.JobFiles;
import dev.gearloop.memory.capture.JobRows;
import dev.gearloop.memory.capture.JobStore;
import dev.gearloop.memory.erase.DatabaseErasure;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.memory.status.DatabaseHealth;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.database.DatabaseEntryStore;
import dev.gearloop.memory.store.database.MemoryTables;
import dev.gearloop.memory.store.file.FileEntryStore;
import dev.gearloop.memory.store.file.StoreFiles;
import java.util.List;
import java.util.Optional;

/** Wires memory to the database that replicas share. Git has no part in it. */
final class DatabaseStorage implements Storage {
    private final PluginContext context;
    private final MemorySettings settings;
    private final MemoryTables tables;
    private final DatabaseEntryStore entries;

    DatabaseStorage(PluginContext context, MemorySettings settings, Database database) {
        this.context = context;
        this.settings = settings;
        tables = new MemoryTables(database);
        entries = new DatabaseEntryStore(
                tables, new FileEntryStore(context, StoreFiles.localOnly(context)), context.clock());
    }

    @Override
    public EntryStore entries() {
        return entries;
    }

    @Override
    public JobStore jobs() {
        return new JobRows(tables, new JobFiles(context.dataFolder()));
    }

    @Override
    public Upkeep upkeep(Parts parts) {
        return new Upkeep(
                new DatabaseErasure(context, entries, parts.derived()),
                new DatabaseHealth(settings, context.memoryRoot()),
                Optional.empty(),
                List.of(),
                List.of(),
                () -> false);
    }
}
