package dev.gearloop.memory.service;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.View;
import dev.gearloop.memory.store.MemoryPath;
import dev.gearloop.memory.store.Place;
import dev.gearloop.memory.store.Stored;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Scope;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.search.Query;

/** A workspace's present goal, and what its user said last. */
public record WorkingMemory(List<Stored> goals, List<Stored> activity) {
    private static final int MAX_GOALS = 10;
    private static final int MAX_ACTIVITY = 3;
    private static final int LOOKED_AT = 12;
    private static final int LEAST_TERMS = 2;

    /** Reads it, leaving out the activity of one session. */
    public static WorkingMemory read(View view, Access access, String exceptSession) throws IOException {
        Query own = access.filter(Scope.WORKSPACE);
        List<Stored> working =
                view.highest(Fields.all(own, Fields.Tag.LAYER.is(Layer.WORKING.name())), Fields.AT, MAX_GOALS);
        Instant cleared = working.stream()
                .map(Stored::entry)
                .filter(entry -> entry.has(Entry.CLEARS))
                .map(Entry::at)
                .findFirst()
                .orElse(Instant.EPOCH);
        Query said = Fields.without(
                Fields.all(own, Fields.Mark.ACTIVITY.query()), Fields.Tag.SESSION.is(Memory.sessionTag(exceptSession)));
        List<Stored> activity = new ArrayList<>();
        for (Stored episode : view.highest(view.current(said), Fields.AT, LOOKED_AT)) {
            if (activity.size() < MAX_ACTIVITY
                    && episode.entry().at().isAfter(cleared)
                    && view.words().of(episode.entry().text()).size() >= LEAST_TERMS
                    && !new Echoes(view, access).isEcho(episode)) {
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
        Place place = access.placeToWrite(false);
        memory.exclusively(() -> {
            for (MemoryPath file : memory.index().read(View::files)) {
                if (file.layer() == Layer.WORKING
                        && access.keys().contains(file.place().key())) {
                    memory.store()
                            .rewrite(
                                    file.path(),
                                    Layer.WORKING.title(),
                                    content -> content.map(old -> Optional.of(old)
                                            .filter(kept -> kept.has(Entry.CLEARS) && !entry.has(Entry.CLEARS))));
                }
            }
            memory.append(place, access.name(), Layer.WORKING, List.of(entry));
            return entry;
        });
    }
}
