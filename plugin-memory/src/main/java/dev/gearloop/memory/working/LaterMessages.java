package dev.gearloop.memory.working;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntrySearcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Reads how a session went on after one of its last messages. */
final class LaterMessages {
    private static final int MAX_MESSAGES = 24;

    private LaterMessages() {}

    /** Returns them in their order. If there are many, it returns the last. */
    static List<StoredEntry> after(Entry message, EntryFilter visible, EntrySearcher searcher) throws IOException {
        Optional<String> session = message.get(Entry.SESSION);
        if (session.isEmpty()) {
            return List.of();
        }
        EntryFilter episodes =
                new EntryFilter.Has(EntryFilter.Key.SESSION, session.get()).and(EntryFilter.layer(Layer.EPISODIC));
        List<StoredEntry> later = new ArrayList<>();
        for (StoredEntry stored : searcher.newest(episodes.and(visible), MAX_MESSAGES)) {
            if (stored.id().equals(message.id()) || stored.entry().at().isBefore(message.at())) {
                break;
            }
            later.add(stored);
        }
        Collections.reverse(later);
        return later;
    }
}
