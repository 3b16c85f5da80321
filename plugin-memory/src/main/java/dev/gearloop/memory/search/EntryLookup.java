package dev.gearloop.memory.search;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Scope;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds an entry by its id, with its other versions. */
public final class EntryLookup {

    private static final int MAX_VERSIONS = 50;

    private static final int NEIGHBOURS_EACH_SIDE = 2;

    private final EntryStore store;
    private final EntryRetriever retriever;

    public EntryLookup(EntryStore store, EntryRetriever retriever) {
        this.store = store;
        this.retriever = retriever;
    }

    /** Returns the copies of an entry that a session may see. There is at least one. */
    public List<StoredEntry> find(Access access, String id) throws IOException {
        access.requireOn();
        // Models copy an id with the brackets that recall puts around it.
        String plain = id.strip().replaceAll("^\\[|]$", "");
        List<StoredEntry> copies = retriever.read(searcher -> searcher.list(EntryFilter.id(plain))).stream()
                .filter(stored -> access.reaches(stored.partition()))
                .toList();
        if (copies.isEmpty()) {
            throw new ToolException(
                    "not_found", "No entry has the id '" + Texts.shorten(id, 100) + "'; memory_search shows ids");
        }
        return copies;
    }

    /** Returns an entry or, if it was corrected, its latest version. */
    public StoredEntry latest(Access access, String id) throws IOException {
        StoredEntry named = find(access, id).get(0);
        return retriever.read(searcher -> {
            if (!searcher.isHidden(named.id())) {
                return named;
            }
            return versions(searcher, named).stream()
                    .filter(version -> !searcher.isHidden(version.id()) && access.reaches(version.partition()))
                    .reduce((earlier, later) -> later)
                    .orElse(named);
        });
    }

    /** Returns those of some entries that still hold, and that a session may see. */
    public List<StoredEntry> current(Access access, Collection<String> ids) throws IOException {
        EntryFilter visible = access.filter(Scope.ALL).current();
        return retriever.read(searcher -> {
            List<StoredEntry> found = new ArrayList<>();
            for (String id : ids) {
                found.addAll(searcher.newest(EntryFilter.id(id).and(visible), 1));
            }
            return found;
        });
    }

    public EntryHistory history(Access access, String id) throws IOException {
        List<StoredEntry> copies = find(access, id);
        StoredEntry stored = copies.stream()
                .filter(copy -> copy.entry().has(Entry.FORGOTTEN))
                .findFirst()
                .orElse(copies.get(0));
        Predicate<StoredEntry> shown = other -> access.reaches(other.partition())
                && !other.id().equals(stored.id())
                && !other.entry().has(Entry.FORGOTTEN);
        List<StoredEntry> neighbours = neighbours(stored).stream().filter(shown).toList();
        return retriever.read(searcher -> {
            List<StoredEntry> sources = new ArrayList<>();
            for (String source : stored.entry().ids(Entry.FROM)) {
                searcher.list(EntryFilter.id(source)).stream()
                        .filter(shown)
                        .findFirst()
                        .ifPresent(sources::add);
            }
            boolean superseded =
                    searcher.isHidden(stored.id()) && searcher.exists(EntryFilter.superseding(stored.id()));
            List<StoredEntry> versions =
                    versions(searcher, stored).stream().filter(shown).toList();
            return new EntryHistory(stored, superseded, versions, sources, neighbours);
        });
    }

    private List<StoredEntry> neighbours(StoredEntry stored) throws IOException {
        if (stored.layer() != Layer.EPISODIC) {
            return List.of();
        }
        Optional<String> session = stored.entry().get(Entry.SESSION);
        List<StoredEntry> conversation = store.read(stored.location()).entries().stream()
                .filter(other -> other.get(Entry.SESSION).equals(session))
                .map(other -> new StoredEntry(other, stored.location()))
                .toList();
        int position = conversation.stream().map(StoredEntry::id).toList().indexOf(stored.id());
        return conversation.subList(
                Math.max(0, position - NEIGHBOURS_EACH_SIDE),
                Math.min(conversation.size(), position + NEIGHBOURS_EACH_SIDE + 1));
    }

    private static List<StoredEntry> versions(EntrySearcher searcher, StoredEntry stored) throws IOException {
        Map<String, StoredEntry> found = new HashMap<>();
        Deque<StoredEntry> toVisit = new ArrayDeque<>(List.of(stored));
        while (!toVisit.isEmpty() && found.size() < MAX_VERSIONS) {
            StoredEntry next = toVisit.pop();
            if (found.putIfAbsent(next.id(), next) == null) {
                toVisit.addAll(searcher.list(EntryFilter.superseding(next.id())));
                for (String earlier : next.entry().ids(Entry.SUPERSEDES)) {
                    toVisit.addAll(searcher.list(EntryFilter.id(earlier)));
                }
            }
        }
        return found.values().stream()
                .sorted(Comparator.comparing(version -> version.entry().at()))
                .toList();
    }
}
