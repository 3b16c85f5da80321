package dev.gearloop.memory.importer;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntrySearcher;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Knows the messages that hooks captured as they were said, so that importing a harness's own record skips them. */
final class CapturedMessages {

    private final Map<String, Set<String>> bySession = new HashMap<>();

    boolean contains(EntrySearcher searcher, Entry message) throws IOException {
        Optional<String> session = message.get(Entry.SESSION);
        if (session.isEmpty()) {
            return false;
        }
        Set<String> captured = bySession.get(session.get());
        if (captured == null) {
            EntryFilter filter = EntryFilter.session(session.get());
            List<StoredEntry> entries = searcher.exists(filter) ? searcher.list(filter) : List.of();
            captured = entries.stream()
                    .map(StoredEntry::entry)
                    .filter(entry -> entry.hasOrigin(Origin.CAPTURE))
                    .map(Entry::messageId)
                    .collect(toSet());
            bySession.put(session.get(), captured);
        }
        return !captured.isEmpty() && captured.contains(message.messageId());
    }
}
