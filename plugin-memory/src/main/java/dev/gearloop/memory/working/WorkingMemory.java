package dev.gearloop.memory.working;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.LuceneSearcher;
import dev.gearloop.memory.search.StaleEpisodeFilter;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Scope;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.search.Query;

/** A workspace's present goal, and what its user said last. */
public record WorkingMemory(List<StoredEntry> goals, List<StoredEntry> activity) {
    private static final int MAX_GOALS = 10;
    private static final int MAX_ACTIVITY = 3;
    private static final int LOOKED_AT = 12;
    private static final int LEAST_TERMS = 2;

    /** Reads it, leaving out the activity of one session. */
    public static WorkingMemory read(LuceneSearcher view, Access access, String exceptSession) throws IOException {
        Query own = access.filter(Scope.WORKSPACE);
        List<StoredEntry> working =
                view.highest(Fields.all(own, Fields.Tag.LAYER.is(Layer.WORKING.name())), Fields.AT, MAX_GOALS);
        Instant cleared = working.stream()
                .map(StoredEntry::entry)
                .filter(entry -> entry.has(Entry.CLEARS))
                .map(Entry::at)
                .findFirst()
                .orElse(Instant.EPOCH);
        Query said = Fields.without(
                Fields.all(own, Fields.Mark.ACTIVITY.query()), Fields.Tag.SESSION.is(Memory.sessionTag(exceptSession)));
        List<StoredEntry> activity = new ArrayList<>();
        for (StoredEntry episode : view.highest(view.current(said), Fields.AT, LOOKED_AT)) {
            if (activity.size() < MAX_ACTIVITY
                    && episode.entry().at().isAfter(cleared)
                    && view.words().of(episode.entry().text()).size() >= LEAST_TERMS
                    && !new StaleEpisodeFilter(view, access).isEcho(episode)) {
                activity.add(episode);
            }
        }
        return new WorkingMemory(
                working.stream()
                        .filter(goal ->
                                !view.isHidden(goal.id()) && !goal.entry().at().isBefore(cleared))
                        .toList(),
                activity);
    }

    /** Makes an entry the only goal. One that {@link Entry#CLEARS} also ends the recent activity. */
    public static void replace(Memory memory, Access access, Entry entry) throws IOException {
        Partition partition = access.partitionToWrite(false);
        memory.exclusively(() -> {
            for (EntryLocation file : memory.index().read(LuceneSearcher::files)) {
                if (file.layer() == Layer.WORKING
                        && access.keys().contains(file.partition().key())) {
                    memory.store()
                            .rewrite(
                                    file.path(),
                                    Layer.WORKING.title(),
                                    content -> content.map(old -> Optional.of(old)
                                            .filter(kept -> kept.has(Entry.CLEARS) && !entry.has(Entry.CLEARS))));
                }
            }
            memory.append(partition, access.name(), Layer.WORKING, List.of(entry));
            return entry;
        });
    }
}
