package dev.gearloop.memory.store.file;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.ErasureStore;
import dev.gearloop.memory.store.WorkspaceStore;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Keeps entries in Markdown files that people can read and edit. */
public final class FileEntryStore implements EntryStore {
    private static final int MAX_DAMAGE_LISTED = 3;

    private final StoreFiles files;
    private final EntryAppender appender;
    private final WorkspaceFiles workspaces;
    private final ErasureFiles syncedErasures;
    private final ErasureFiles localErasures;

    public FileEntryStore(PluginContext context, StoreFiles files) {
        this.files = files;
        appender = new EntryAppender(context, files);
        workspaces = new WorkspaceFiles(files, context.clock());
        syncedErasures = new ErasureFiles(files, ErasureFiles.SYNCED);
        localErasures = new ErasureFiles(files, ErasureFiles.LOCAL);
    }

    @Override
    public <T> T locked(IoSupplier<T> work) throws IOException {
        return files.locked(work);
    }

    @Override
    public List<Appended> append(Partition partition, Layer layer, List<Entry> entries) throws IOException {
        return files.write(() -> appender.append(partition, layer, entries));
    }

    @Override
    public Contents read(EntryLocation location) throws IOException {
        MemoryFile file = files.read(location.path());
        String damage = file.damage().stream().limit(MAX_DAMAGE_LISTED).collect(joining("; "));
        return new Contents(file.entries(), file.refusal().orElse(damage));
    }

    @Override
    public void update(EntryLocation location, Function<Entry, Optional<Entry>> change) throws IOException {
        files.rewrite(location.path(), location.layer().title(), file -> file.map(change));
    }

    @Override
    public EntryStore.Scanner newScanner() {
        return new FileScanner(files);
    }

    @Override
    public WorkspaceStore workspaces() {
        return workspaces;
    }

    @Override
    public ErasureStore syncedErasures() {
        return syncedErasures;
    }

    @Override
    public ErasureStore localErasures() {
        return localErasures;
    }
}
