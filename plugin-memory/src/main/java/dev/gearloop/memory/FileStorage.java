package dev.gearloop.memory;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.capture.JobFiles;
import dev.gearloop.memory.capture.JobStore;
import dev.gearloop.memory.erase.GitErasure;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.memory.status.GitHealth;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.file.FileEntryStore;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.memory.sync.EarlierEntries;
import dev.gearloop.memory.sync.StoreEraser;
import dev.gearloop.memory.sync.StoreRepository;
import dev.gearloop.memory.sync.Sync;
import java.util.List;
import java.util.Optional;

/** Wires memory to Markdown files in a git repository. */
final class FileStorage implements Storage {
    private final PluginContext context;
    private final MemorySettings settings;
    private final StoreFiles files;
    private final EntryStore entries;

    FileStorage(PluginContext context, MemorySettings settings) {
        this.context = context;
        this.settings = settings;
        files = new StoreFiles(context, () -> StoreRepository.createIfMissing(context.memoryRoot()));
        entries = new FileEntryStore(context, files);
    }

    @Override
    public EntryStore entries() {
        return entries;
    }

    @Override
    public JobStore jobs() {
        return new JobFiles(context.dataFolder());
    }

    @Override
    public Upkeep upkeep(Parts parts) {
        StoreRepository repository = new StoreRepository(context, files);
        StoreEraser eraser = new StoreEraser(context, files, entries, repository, parts.planner(), parts.derived());
        EarlierEntries earlier = new EarlierEntries(context, settings, files, repository, parts.workspaces());
        Sync sync = new Sync(context, settings, repository, parts.duplicates(), earlier, eraser, parts.syncStatus());
        return new Upkeep(
                new GitErasure(eraser, sync, earlier, parts.passLog()),
                new GitHealth(repository, earlier, eraser, parts.syncStatus()),
                Optional.of(sync),
                List.of(parts.idle().commit(repository), parts.idle().sync(sync)),
                List.of(parts.idle().pack(repository)),
                () -> parts.passLog().run(IdlePasses.COMMIT, repository::commit));
    }
}
