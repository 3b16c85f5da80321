package dev.gearloop.memory.embed;

import dev.gearloop.api.IdleTick;
import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntryVectors;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.PresentRules;
import dev.gearloop.memory.workspace.Scope;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gives every entry its vector, in idle time. */
public final class EntryEmbedder {
    public static final String PASS = "embed";

    // Real time, not the plugin's clock: it is how long a reload and the other idle work may have to wait.
    private static final Duration SLICE = Duration.ofSeconds(15);
    private static final int PAGE = 2_000;
    private static final int BATCH = 32;

    private final PluginContext context;
    private final EntryRetriever retriever;
    private final Workspaces workspaces;

    public EntryEmbedder(PluginContext context, EntryRetriever retriever, Workspaces workspaces) {
        this.context = context;
        this.retriever = retriever;
        this.workspaces = workspaces;
    }

    public boolean hasWork() throws IOException {
        Optional<EmbeddingModel> model = EmbeddingModel.of(context);
        return model.isPresent()
                && retriever.read(
                                searcher -> searcher.countUnembedded(model.get().entries()))
                        > 0;
    }

    /** Works for one slice, and asks for another tick if there is more. Returns how many entries it embedded. */
    public int run(IdleTick tick) throws IOException {
        Optional<EmbeddingModel> present = EmbeddingModel.of(context);
        if (present.isEmpty()) {
            return 0;
        }
        EmbeddingModel model = present.get();
        long start = System.nanoTime();
        EntryVectors.Writer writer = retriever.vectors().writer(model.name(), model::encode);
        PresentRules rules = new PresentRules(context, workspaces);
        Set<StoredEntry> withheld = new HashSet<>();
        int embedded = 0;
        for (List<StoredEntry> page = page(model, withheld); !page.isEmpty(); page = page(model, withheld)) {
            for (int from = 0; from < page.size(); from += BATCH) {
                List<Entry> batch = new ArrayList<>();
                for (StoredEntry stored : page.subList(from, Math.min(page.size(), from + BATCH))) {
                    if (model.local()
                            || rules.restrictionOn(stored.partition(), stored.entry())
                                    .isEmpty()) {
                        batch.add(stored.entry());
                    } else {
                        withheld.add(stored);
                    }
                }
                if (tick.isCancelled()) {
                    return embedded;
                }
                boolean timeIsUp = embedded > 0 && System.nanoTime() - start > SLICE.toNanos();
                if (timeIsUp || !writer.add(batch)) {
                    tick.requestAnother();
                    return embedded;
                }
                embedded += batch.size();
            }
        }
        return embedded;
    }

    /** Removes the vectors of deleted entries and of earlier models, and returns how many of the former. */
    public int prune() throws IOException {
        Optional<EmbeddingModel> model = EmbeddingModel.of(context);
        if (model.isPresent()) {
            retriever.vectors().keepOnly(model.get().name());
        }
        return retriever.vectors().removeUnused();
    }

    /** Says how search works for a session, and how far the embedding has got. */
    public String progress(Access access) throws IOException {
        Optional<EmbeddingModel> model = EmbeddingModel.of(context);
        if (model.isEmpty()) {
            return "by words only, because no plugin provides embeddings";
        }
        if (access.off() || !model.get().mayRead(access)) {
            return "by words only, because nothing of this workspace may be sent to "
                    + model.get().name();
        }
        EntryFilter visible = access.filter(Scope.ALL).and(model.get().entries());
        return retriever.read(searcher -> {
            int all = searcher.count(visible);
            int waiting = searcher.countUnembedded(visible);
            return "by words and meaning (" + model.get().name() + "); " + (all - waiting) + " of "
                    + Texts.count(all, "entry is", "entries are") + " embedded"
                    + (waiting == 0 ? "" : ", and the others are found by their words until a tick embeds them");
        });
    }

    private List<StoredEntry> page(EmbeddingModel model, Set<StoredEntry> withheld) throws IOException {
        return retriever.read(
                searcher -> searcher.unembedded(model.entries(), stored -> !withheld.contains(stored), PAGE));
    }
}
