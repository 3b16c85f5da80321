package dev.gearloop.memory.search;

import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.support.JsonStateFile;
import java.io.IOException;
import java.time.LocalDate;
import org.apache.lucene.search.Query;

/** Old episodes stay where they are, and leave searches that do not ask for them. */
public record Archive(Memory memory) {
    record State(LocalDate before) {}

    public Query archived() throws IOException {
        return Fields.writtenBefore(stateFile().read().before());
    }

    /** Archives what is past the age limit, and returns how many episodes are archived in all. */
    public int prune() throws IOException {
        stateFile()
                .update(state -> new State(LocalDate.now(memory.context().clock())
                        .minusDays(memory.settings().archiveAfterDays())));
        Query archived = archived();
        return memory.index().read(view -> view.count(archived));
    }

    private JsonStateFile<State> stateFile() {
        return new JsonStateFile<>(memory.context(), "archive", State.class, new State(LocalDate.EPOCH));
    }
}
