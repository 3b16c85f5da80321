package dev.gearloop.memory.erase;

import dev.gearloop.api.OpenTurns;
import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.capture.IngestQueue;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.sync.StoreEraser;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What holds entries' text outside the store: the index, its vectors, the queue, and the host's record of what recall gave. */
public final class DerivedCopies implements StoreEraser.DerivedData {
    private static final Pattern ID_IN_RECALL = Pattern.compile("\\[(" + Entry.ID + ")]");

    private final PluginContext context;
    private final EntryRetriever retriever;
    private final IngestQueue queue;

    public DerivedCopies(PluginContext context, EntryRetriever retriever, IngestQueue queue) {
        this.context = context;
        this.retriever = retriever;
        this.queue = queue;
    }

    @Override
    public void remove(Set<String> erasedIds) throws IOException {
        retriever.purge();
        retriever.vectors().removeUnused();
        queue.dropJobsOf(erasedIds);
        context.eraseDelivered(
                item -> ID_IN_RECALL.matcher(item.text()).results().anyMatch(id -> erasedIds.contains(id.group(1))));
    }

    @Override
    public void discardOpenTurns(Predicate<String> repeatsErased) throws IOException {
        Optional<OpenTurns> turns = context.service(OpenTurns.class);
        if (turns.isPresent()) {
            turns.get().discard(repeatsErased);
        }
    }
}
