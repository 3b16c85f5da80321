package dev.gearloop.memory.search;

import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;

/** Tells the episodes that would bring back what was corrected, forgotten or already made a fact. */
public final class StaleEpisodeFilter {

    private static final double SAME_MATTER = 0.6;

    private static final int CANDIDATES = 8;

    private final EntrySearcher searcher;
    private final Access access;

    public StaleEpisodeFilter(EntrySearcher searcher, Access access) {
        this.searcher = searcher;
        this.access = access;
    }

    public boolean isStale(StoredEntry episode) throws IOException {
        if (searcher.exists(EntryFilter.learntFrom(episode.id()))) {
            return true;
        }
        String text = episode.entry().text();
        // Something said after a fact was written may be news about it.
        EntryFilter outdating =
                new EntryFilter.Hidden().or(EntryFilter.since(episode.entry().at()));
        EntryFilter facts = access.defaultScope().and(EntryFilter.Flag.CURATED).and(outdating);
        return searcher.similar(EntryQuery.of(text, CANDIDATES), facts).stream()
                .anyMatch(fact -> searcher.analyzer().overlap(text, fact.entry().text()) >= SAME_MATTER);
    }
}
