package dev.gearloop.memory.service;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.index.LuceneRetriever;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.WorkspaceFiles;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.IoSupplier;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The parts of the plugin that everything else works with, and the one way in which entries are written. */
public record Memory(
        PluginContext context,
        MemorySettings settings,
        StoreFiles store,
        LuceneRetriever index,
        WorkspaceFiles descriptors,
        Workspaces workspaces) {
    public static Memory open(PluginContext context, StoreFiles store) {
        MemorySettings settings = context.settings(MemorySettings.class);
        WorkspaceFiles descriptors = new WorkspaceFiles(store, context.clock());
        return new Memory(
                context,
                settings,
                store,
                new LuceneRetriever(context, store),
                descriptors,
                new Workspaces(context, settings.workspaceRules(), descriptors));
    }

    public Instant now() {
        return context.clock().instant();
    }

    /** Makes a new entry of a session's, whose text is already redacted. */
    public Entry entry(String id, String text, String origin, String sessionId) {
        return Entry.of(id, now(), text, origin).with(Entry.SESSION, sessionTag(sessionId));
    }

    public static String sessionTag(String sessionId) {
        return Texts.shorten(Redaction.of(sessionId).text(), 200);
    }

    public void append(Partition partition, String workspaceName, Layer layer, List<Entry> entries) throws IOException {
        store.locked(() -> {
            descriptors.ensure(partition, workspaceName);
            index.appended(store.append(partition, layer, entries));
            return entries;
        });
    }

    /** Runs work under the store's lock, after any slow catching up of the index is done outside it. */
    public <T> T exclusively(IoSupplier<T> work) throws IOException {
        index.open();
        return store.locked(work);
    }

    /** Returns the copies of an entry that a session may see. There is at least one. */
    public List<StoredEntry> find(Access access, String id) throws IOException {
        access.requireOn();
        String plain = id.strip().replaceAll("^\\[|]$", "");
        List<StoredEntry> copies = index.read(view -> view.byId(plain)).stream()
                .filter(stored -> access.reaches(stored.partition()))
                .toList();
        if (copies.isEmpty()) {
            throw new ToolException(
                    "not_found", "No entry has the id '" + Texts.shorten(id, 100) + "'; memory_search shows ids");
        }
        return copies;
    }

    /** Changes every copy of an entry, and returns whether any differs now. */
    public boolean change(Access access, String id, UnaryOperator<Entry> change) throws IOException {
        access.requireWriter();
        return exclusively(() -> {
            List<StoredEntry> copies = find(access, id).stream()
                    .filter(copy -> !change.apply(copy.entry()).equals(copy.entry()))
                    .toList();
            for (StoredEntry copy : copies) {
                store.rewrite(
                        copy.location().path(),
                        copy.layer().title(),
                        file -> file.map(
                                entry -> Optional.of(entry.id().equals(copy.id()) ? change.apply(entry) : entry)));
            }
            return !copies.isEmpty();
        });
    }
}
