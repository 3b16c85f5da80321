package dev.gearloop.memory.search;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.support.FileCache;
import dev.gearloop.support.JsonStateFile;
import java.io.IOException;
import java.time.Clock;
import java.time.LocalDate;

/** Old episodes stay where they are, and leave searches that do not ask for them. */
public final class Archive {
    record State(LocalDate before) {}

    private final JsonStateFile<State> state;
    private final FileCache<State> cache = new FileCache<>();
    private final Clock clock;
    private final EntryRetriever retriever;
    private final int afterDays;

    public Archive(PluginContext context, EntryRetriever retriever, int afterDays) {
        state = StateFiles.of(context, "archive", State.class, new State(LocalDate.EPOCH));
        clock = context.clock();
        this.retriever = retriever;
        this.afterDays = afterDays;
    }

    public EntryFilter archived() throws IOException {
        return new EntryFilter.WrittenBefore(
                cache.get(state.file(), state::read).before());
    }

    /** Archives what is past the age limit, and returns how many episodes are archived in all. */
    public int prune() throws IOException {
        state.update(before -> new State(LocalDate.now(clock).minusDays(afterDays)));
        EntryFilter archived = archived();
        return retriever.read(searcher -> searcher.count(archived));
    }

    /** Returns whether episodes may have passed the age limit since it last archived. */
    public boolean isBehind() throws IOException {
        return !state.read().before().equals(LocalDate.now(clock).minusDays(afterDays));
    }
}
