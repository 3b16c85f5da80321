package dev.gearloop.memory.browse;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.search.Excerpt;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * An entry in a list.
 *
 * @param key the id of its first version, which corrections leave as it is
 * @param text the part of it to show
 * @param highlights the words of that text which were searched for
 * @param why why it was recalled, or empty
 */
public record Listed(StoredEntry stored, String key, String text, Set<String> highlights, String why) {
    private static final int MAX_VERSIONS = 50;
    private static final Pattern WORD =
            Pattern.compile("\\p{IsIdeographic}|[\\p{L}\\p{M}\\p{N}&&[^\\p{IsIdeographic}]]+");

    static Listed of(EntrySearcher searcher, StoredEntry stored, String why) throws IOException {
        return new Listed(stored, firstId(searcher, stored), stored.entry().text(), Set.of(), why);
    }

    static Listed of(EntrySearcher searcher, Excerpt hit) throws IOException {
        Set<String> highlights = hit.terms().isEmpty()
                ? Set.of()
                : WORD.matcher(hit.text())
                        .results()
                        .map(MatchResult::group)
                        .distinct()
                        .filter(word ->
                                !Collections.disjoint(searcher.analyzer().keywords(word), hit.terms()))
                        .collect(toSet());
        return new Listed(hit.stored(), firstId(searcher, hit.stored()), hit.text(), highlights, "");
    }

    private static String firstId(EntrySearcher searcher, StoredEntry stored) throws IOException {
        Entry entry = stored.entry();
        for (int version = 0; version < MAX_VERSIONS && entry.has(Entry.SUPERSEDES); version++) {
            List<StoredEntry> earlier =
                    searcher.list(EntryFilter.id(entry.ids(Entry.SUPERSEDES).get(0)));
            if (earlier.isEmpty()) {
                break;
            }
            entry = earlier.get(0).entry();
        }
        return entry.id();
    }
}
