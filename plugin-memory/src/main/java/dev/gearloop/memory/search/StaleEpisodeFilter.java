package dev.gearloop.memory.search;

import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.LuceneSearcher;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;

/** Tells the episodes that would bring back what was corrected, forgotten or already made a fact. */
public record StaleEpisodeFilter(LuceneSearcher view, Access access) {
    private static final double SAME_MATTER = 0.6;
    private static final int CANDIDATES = 8;

    public boolean isEcho(StoredEntry episode) throws IOException {
        if (view.has(Fields.Tag.FROM, episode.id())) {
            return true;
        }
        String text = episode.entry().text();
        for (StoredEntry fact : new KeywordSearch(view, text)
                .closest(Fields.all(access.filter(null), Fields.Mark.CURATED.query()), CANDIDATES)) {
            // Something said after a fact was written may be news about it.
            boolean outdated = view.isHidden(fact.id())
                    || !fact.entry().at().isBefore(episode.entry().at());
            if (outdated && view.words().overlap(text, fact.entry().text()) >= SAME_MATTER) {
                return true;
            }
        }
        return false;
    }
}
