package dev.gearloop.memory.recall;

import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.working.WorkingMemory;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;

/** What a session starts with: the goal, pinned entries, recent activity, and then as many facts as fit. */
final class Briefing {
    private static final int MAX_ENTRIES = 100;
    private static final int ACTIVITY_LENGTH = 160;

    private final EntrySearcher searcher;
    private final Access access;
    private final String sessionId;
    private final ZoneId zone;

    Briefing(EntrySearcher searcher, Access access, String sessionId, ZoneId zone) {
        this.zone = zone;
        this.searcher = searcher;
        this.access = access;
        this.sessionId = sessionId;
    }

    /** Fills a block, and returns how many entries did not fit. */
    int fill(RecallBlock block) throws IOException {
        WorkingMemory working = WorkingMemory.readFor(sessionId, searcher, access);
        EntryFilter visible = access.defaultScope().current();
        EntryFilter pinned = visible.and(EntryFilter.Flag.PINNED);
        EntryFilter others = visible.and(EntryFilter.Flag.CURATED).except(EntryFilter.Flag.PINNED);

        int shown = offer(block, working.goals()) + offer(block, searcher.mostUseful(pinned, MAX_ENTRIES));
        for (StoredEntry said : working.activity()) {
            block.offer(RecallLine.of(said, Texts.shorten(said.entry().text(), ACTIVITY_LENGTH), zone));
        }
        shown += offer(block, searcher.mostUseful(others, MAX_ENTRIES));
        return working.goals().size() + searcher.count(pinned) + searcher.count(others) - shown;
    }

    private int offer(RecallBlock block, List<StoredEntry> entries) {
        int shown = 0;
        for (StoredEntry stored : entries) {
            if (block.offer(RecallLine.of(stored, zone))) {
                shown++;
            }
        }
        return shown;
    }
}
