package dev.gearloop.memory.importer;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Knows the messages that hooks captured as they were said, so that importing a harness's own record skips them. */
final class CapturedMessages {
    // Capture shortens a paste and an import does not, but both keep its beginning.
    private static final int COMPARED_LENGTH = 160;

    private final Map<String, Set<String>> bySession = new HashMap<>();

    boolean contains(EntrySearcher searcher, Entry message, String redactedText) throws IOException {
        Optional<String> session = message.get(Entry.SESSION).map(Entry::sessionTag);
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
                    .map(entry -> key(entry, entry.text()))
                    .collect(toSet());
            bySession.put(session.get(), captured);
        }
        return !captured.isEmpty() && captured.contains(key(message, redactedText));
    }

    private static String key(Entry message, String text) {
        return message.isByUser() + Ids.fingerprint(Texts.shorten(text.strip(), COMPARED_LENGTH));
    }
}
