package dev.gearloop.memory.store.file;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.markdown.MemoryFile;
import dev.gearloop.memory.store.WorkspaceStore;
import dev.gearloop.support.FileCache;
import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Each workspace's {@code workspace.md}: its name and its links. They are entries, so that they merge as entries do. */
public final class WorkspaceFiles implements WorkspaceStore {
    public static final String FILE = "workspace.md";
    private static final String NAME = "name";
    private static final String LINK = "link.";

    private final StoreFiles store;
    private final Clock clock;
    private final FileCache<List<Entry>> cache = new FileCache<>();

    WorkspaceFiles(StoreFiles store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    @Override
    public String name(Partition partition) throws IOException {
        return entries(partition).stream()
                .filter(entry -> entry.id().equals(NAME))
                .map(Entry::text)
                .findFirst()
                .orElse(partition.key());
    }

    @Override
    public void createIfMissing(Partition partition, String name) throws IOException {
        if (!partition.isGlobal() && !exists(partition)) {
            store.rewrite(
                    path(partition),
                    "Workspace",
                    file -> file.entries().isEmpty()
                            ? file.plus(Entry.of(
                                    NAME, clock.instant(), Redaction.of(name).text(), Origin.TOOL))
                            : file);
        }
    }

    @Override
    public boolean exists(Partition partition) throws IOException {
        return Files.exists(store.locate(path(partition)));
    }

    @Override
    public List<String> links(Partition partition) throws IOException {
        return entries(partition).stream()
                .filter(entry -> entry.id().startsWith(LINK))
                .map(entry -> entry.id().substring(LINK.length()))
                .toList();
    }

    @Override
    public void link(Partition from, Partition to) throws IOException {
        if (from.local() || !to.local()) {
            Entry link = Entry.of(LINK + to.key(), clock.instant(), "Linked to " + to.key(), Origin.TOOL);
            store.rewrite(
                    path(from),
                    "Workspace",
                    file -> without(file, link.id()::equals).plus(link));
        }
    }

    @Override
    public void unlink(Partition from, Predicate<String> keys) throws IOException {
        if (exists(from)) {
            store.rewrite(
                    path(from),
                    "Workspace",
                    file -> without(file, id -> id.startsWith(LINK) && keys.test(id.substring(LINK.length()))));
        }
    }

    private static MemoryFile without(MemoryFile file, Predicate<String> ids) {
        return file.map(entry -> Optional.of(entry).filter(kept -> !ids.test(kept.id())));
    }

    private List<Entry> entries(Partition partition) throws IOException {
        return cache.get(
                store.locate(path(partition)), () -> store.read(path(partition)).entries());
    }

    private static String path(Partition partition) {
        return partition.folder() + "/" + FILE;
    }
}
