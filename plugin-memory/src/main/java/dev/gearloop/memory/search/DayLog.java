package dev.gearloop.memory.search;

import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.Wording;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Answers "what did we do yesterday?", which has a time and no subject. */
public final class DayLog {
    private static final int LOOKED_AT = 300;
    private static final int LEAST_KEYWORDS = 2;

    private DayLog() {}

    /** Returns the newest entries that a filter selects, without questions, chatter and repeats. */
    public static List<StoredEntry> of(EntrySearcher searcher, EntryFilter days, int limit) throws IOException {
        Set<Set<String>> seen = new HashSet<>();
        return searcher.newestMessages(days, limit + LOOKED_AT).stream()
                .filter(stored -> {
                    Wording wording = Wording.of(stored.entry().text());
                    Set<String> keywords =
                            searcher.analyzer().keywords(stored.entry().text());
                    boolean tells = keywords.size() >= LEAST_KEYWORDS && (wording.statesSomething() || !wording.asks());
                    return (stored.layer() != Layer.EPISODIC || tells) && seen.add(keywords);
                })
                .limit(limit)
                .toList();
    }
}
