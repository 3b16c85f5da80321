package dev.gearloop.memory.remember;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.search.EntryLookup;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Pins, forgets and restores an entry, in every copy that a session may see. */
public final class EntryEditor {
    private static final int MAX_RELATED = 5;

    /** A forgotten entry, and those that still say much the same. */
    public record Forgotten(String id, List<StoredEntry> related) {}

    private final EntryWriter writer;
    private final EntryLookup lookup;
    private final EntryRetriever retriever;
    private final Clock clock;

    public EntryEditor(EntryWriter writer, EntryLookup lookup, EntryRetriever retriever, Clock clock) {
        this.writer = writer;
        this.lookup = lookup;
        this.retriever = retriever;
        this.clock = clock;
    }

    public void setPinned(Access access, String id, boolean pinned) throws IOException {
        change(access, id, entry -> entry.withPinned(pinned));
    }

    public Forgotten forget(Access access, String id) throws IOException {
        String now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
        StoredEntry stored = change(
                access,
                id,
                entry ->
                        (entry.has(Entry.FORGOTTEN) ? entry : entry.with(Entry.FORGOTTEN, now)).without(Entry.RETIRED));
        EntryQuery sameMatter = EntryQuery.byRarestTerms(stored.entry().text(), MAX_RELATED);
        return new Forgotten(
                stored.id(),
                retriever.read(searcher ->
                        searcher.similar(sameMatter, access.defaultScope().current())));
    }

    /** Brings a forgotten entry back, and returns its id. */
    public String restore(Access access, String id) throws IOException {
        return change(access, id, entry -> entry.without(Entry.FORGOTTEN).without(Entry.RETIRED))
                .id();
    }

    /** Changes every copy of an entry, and returns the first as it was. */
    StoredEntry change(Access access, String id, UnaryOperator<Entry> change) throws IOException {
        access.requireWriter();
        return writer.exclusively(() -> {
            List<StoredEntry> copies = lookup.find(access, id);
            for (StoredEntry copy : copies) {
                if (!change.apply(copy.entry()).equals(copy.entry())) {
                    writer.update(
                            copy.location(),
                            entry -> Optional.of(entry.id().equals(copy.id()) ? change.apply(entry) : entry));
                }
            }
            return copies.get(0);
        });
    }
}
