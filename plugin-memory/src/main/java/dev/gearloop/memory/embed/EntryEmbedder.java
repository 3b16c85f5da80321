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
import java.util.concurrent.ConcurrentHashMap;

/** Gives every entry its vector, in idle time. */
public final class EntryEmbedder {
    public static final String PASS = "embed";

    // Real time, not the plugin's clock: it is how long a reload and the other idle work may have to wait.
    private static final Duration SLICE = Duration.ofSeconds(15);
    private static final int PAGE = 2_000;
    private static final int BATCH = 32;

    private final Set<Entry> refused = ConcurrentHashMap.newKeySet();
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
                if (timeIsUp || !addAllThatItTakes(batch, writer, model)) {
                    tick.requestAnother();
                    return embedded;
                }
                batch.removeAll(refused);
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
            return "by words only, because no plugin provides embeddings: it is missing, turned off or has invalid settings";
        }
        if (access.off() || !model.get().mayRead(access)) {
            return "by words only, because nothing of this workspace may be sent to "
                    + model.get().name();
        }
        Count count = count(access).orElseThrow();
        boolean isDone = count.embedded() == count.all();
        return "by words and meaning (" + model.get().name() + "); " + count.embedded() + " of "
                + Texts.count(count.all(), "entry is", "entries are") + " embedded"
                + (isDone ? "" : ", and the others are found by their words until a tick embeds them")
                + (isDone || model.get().local()
                        ? ""
                        : ". What a rule keeps on this machine, or the endpoint refuses, stays so");
    }

    /** How many of the entries that a session may see have their vector. */
    public record Count(int embedded, int all) {}

    /** Returns nothing if there is no model that the session may use. */
    public Optional<Count> count(Access access) throws IOException {
        Optional<EmbeddingModel> model =
                EmbeddingModel.of(context).filter(present -> !access.off() && present.mayRead(access));
        if (model.isEmpty()) {
            return Optional.empty();
        }
        EntryFilter visible = access.filter(Scope.ALL).and(model.get().entries());
        return retriever.read(searcher -> {
            int all = searcher.count(visible);
            return Optional.of(new Count(all - searcher.countUnembedded(visible), all));
        });
    }

    /** One text that a model refuses must not hold up the others. It is offered again after a restart. */
    private boolean addAllThatItTakes(List<Entry> batch, EntryVectors.Writer writer, EmbeddingModel model)
            throws IOException {
        try {
            return writer.add(batch);
        } catch (EmbeddingModel.Failed failure) {
            // This throws if the fault is not in the texts.
            model.encode(List.of("Hello"));
            if (batch.size() == 1) {
                refused.add(batch.get(0));
                context.logger()
                        .log(
                                System.Logger.Level.WARNING,
                                model.name() + " refuses the entry "
                                        + batch.get(0).id() + ", so it is found by its words only");
                return true;
            }
            int half = batch.size() / 2;
            return addAllThatItTakes(batch.subList(0, half), writer, model)
                    && addAllThatItTakes(batch.subList(half, batch.size()), writer, model);
        }
    }

    private List<StoredEntry> page(EmbeddingModel model, Set<StoredEntry> withheld) throws IOException {
        return retriever.read(searcher -> searcher.unembedded(
                model.entries(), stored -> !withheld.contains(stored) && !refused.contains(stored.entry()), PAGE));
    }
}
