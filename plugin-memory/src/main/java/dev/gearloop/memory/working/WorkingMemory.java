package dev.gearloop.memory.working;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.search.StaleEpisodeFilter;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Scope;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A workspace's present goal, and what its user said last. */
public record WorkingMemory(List<StoredEntry> goals, List<StoredEntry> activity) {
    private static final int MAX_GOALS = 10;
    private static final int MAX_ACTIVITY = 3;
    private static final int LOOKED_AT = 12;
    private static final int LEAST_KEYWORDS = 2;

    /** Reads the goals, and the activity of every session. */
    public static WorkingMemory read(EntrySearcher searcher, Access access) throws IOException {
        return read(searcher, access, EntryFilter.nothing());
    }

    /** Leaves out one session's own activity, which is in its history already. */
    public static WorkingMemory readFor(String sessionId, EntrySearcher searcher, Access access) throws IOException {
        return read(searcher, access, EntryFilter.session(sessionId));
    }

    private static WorkingMemory read(EntrySearcher searcher, Access access, EntryFilter leftOut) throws IOException {
        EntryFilter own = access.filter(Scope.WORKSPACE);
        List<StoredEntry> working = searcher.newest(own.and(EntryFilter.layer(Layer.WORKING)), MAX_GOALS);
        Instant cleared = working.stream()
                .map(StoredEntry::entry)
                .filter(entry -> entry.has(Entry.CLEARS))
                .map(Entry::at)
                .findFirst()
                .orElse(Instant.EPOCH);
        // A clearing deletes the goals that it knows of, so one that is still there holds, whatever the clocks said.
        List<StoredEntry> goals =
                searcher.newest(own.and(EntryFilter.layer(Layer.WORKING)).current(), MAX_GOALS);

        EntryFilter said = own.and(EntryFilter.Flag.ACTIVITY).except(leftOut).current();
        StaleEpisodeFilter stale = new StaleEpisodeFilter(searcher, access);
        SmallTalk smallTalk = new SmallTalk(searcher);
        List<StoredEntry> activity = new ArrayList<>();
        Set<Set<String>> seen = new HashSet<>();
        for (StoredEntry episode : searcher.newestMessages(said, LOOKED_AT)) {
            if (activity.size() < MAX_ACTIVITY && episode.entry().at().isAfter(cleared)) {
                Set<String> keywords =
                        searcher.analyzer().keywords(episode.entry().text());
                if (keywords.size() >= LEAST_KEYWORDS
                        && !BarePaste.matches(episode.entry().text())
                        && !smallTalk.matches(episode.entry())
                        && seen.add(keywords)
                        && !stale.isStale(episode)) {
                    activity.add(episode);
                }
            }
        }
        return new WorkingMemory(goals, activity);
    }
}
