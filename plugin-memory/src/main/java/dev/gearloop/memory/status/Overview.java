package dev.gearloop.memory.status;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.search.Archive;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Scope;
import dev.gearloop.memory.workspace.WorkspaceDirectory;
import dev.gearloop.memory.workspace.WorkspaceSummary;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts what memory holds, as far as one session may know. */
public final class Overview {
    private static final int MAX_LISTED = 10;

    /** The figures of the whole store. */
    public record StoreMap(
            Map<String, Integer> layers,
            int lastDay,
            int lastWeek,
            @Nullable Instant newest,
            int archived,
            List<String> forgotten,
            List<WorkspaceSummary> workspaces,
            QueueSummary queue,
            String sync,
            List<String> problems) {}

    /** How many entries a session wrote, and the newest of them. */
    public record Written(int count, List<StoredEntry> newest) {}

    private final EntryRetriever retriever;
    private final Archive archive;
    private final Health health;
    private final WorkspaceDirectory directory;
    private final Clock clock;

    public Overview(
            EntryRetriever retriever, Archive archive, Health health, WorkspaceDirectory directory, Clock clock) {
        this.retriever = retriever;
        this.archive = archive;
        this.health = health;
        this.directory = directory;
        this.clock = clock;
    }

    public StoreMap store(Access access) throws IOException {
        EntryFilter reachable = access.filter(Scope.ALL);
        EntryFilter current = reachable.current();
        EntryFilter archived = archive.archived();
        Health.Report status = health.check(access);
        List<WorkspaceSummary> workspaces = directory.list(access);
        Map<String, Integer> layers = layers(access);
        return retriever.read(searcher -> {
            Optional<Instant> newest = searcher.newest(current, 1).stream()
                    .map(stored -> stored.entry().at())
                    .findFirst();
            return new StoreMap(
                    layers,
                    searcher.count(current.and(lastDays(1))),
                    searcher.count(current.and(lastDays(7))),
                    newest.orElse(null),
                    searcher.count(current.and(archived)),
                    lastForgotten(searcher, reachable),
                    workspaces,
                    status.queue(),
                    status.sync(),
                    status.problems());
        });
    }

    /** Counts the entries that hold, by the label of their layer. */
    public Map<String, Integer> layers(Access access) throws IOException {
        EntryFilter current = access.filter(Scope.ALL).current();
        return retriever.read(searcher -> {
            Map<String, Integer> layers = new LinkedHashMap<>();
            for (Layer layer : Layer.values()) {
                layers.put(layer.label(), searcher.count(current.and(EntryFilter.layer(layer))));
            }
            return layers;
        });
    }

    public Written writtenBy(Access access, String sessionId) throws IOException {
        EntryFilter own =
                access.defaultScope().and(EntryFilter.session(sessionId)).current();
        return retriever.read(searcher -> new Written(searcher.count(own), searcher.newest(own, MAX_LISTED)));
    }

    private static List<String> lastForgotten(EntrySearcher searcher, EntryFilter reachable) throws IOException {
        Comparator<StoredEntry> byTimeForgotten = Comparator.comparing(
                stored -> stored.entry().get(Entry.FORGOTTEN).orElse(""));
        return searcher.list(reachable.and(EntryFilter.Flag.FORGOTTEN)).stream()
                .sorted(byTimeForgotten.reversed())
                .map(StoredEntry::id)
                .distinct()
                .limit(MAX_LISTED)
                .toList();
    }

    private EntryFilter lastDays(int days) {
        Instant now = clock.instant();
        return new EntryFilter.Between(now.minus(Duration.ofDays(days)), now);
    }
}
