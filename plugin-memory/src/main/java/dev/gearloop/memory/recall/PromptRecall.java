package dev.gearloop.memory.recall;

import dev.gearloop.memory.embed.QueryEmbedder;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.Embedding;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.NamedDate;
import dev.gearloop.memory.retrieval.Wording;
import dev.gearloop.memory.search.Archive;
import dev.gearloop.memory.search.DayLog;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out what a prompt is about, and has the entries found that bear on that. */
public final class PromptRecall {
    private static final int MAX_FOLLOW_UP_KEYWORDS = 3;
    private static final int TURNS_LOOKED_BACK = 3;
    private static final int MAX_FROM_A_DAY = 5;

    private final EntryRetriever retriever;
    private final Archive archive;
    private final QueryEmbedder embedder;
    private final Clock clock;

    public PromptRecall(EntryRetriever retriever, Archive archive, QueryEmbedder embedder, Clock clock) {
        this.retriever = retriever;
        this.archive = archive;
        this.embedder = embedder;
        this.clock = clock;
    }

    /** Returns groups of entries that must be given together, the most relevant group first. */
    public List<List<Recalled>> forPrompt(String typed, Access access, String sessionId) throws IOException {
        retriever.refresh();
        return start(typed, access, sessionId).get();
    }

    /** As {@link #forPrompt}, for a caller that has work to do while the prompt is embedded. That must include a refresh. */
    IoSupplier<List<List<Recalled>>> start(String typed, Access access, String sessionId) throws IOException {
        Prompt prompt = Prompt.of(typed, retriever.analyzer());
        Wording wording = Wording.of(prompt.text());
        // This session's episodes are in its history already.
        EntryFilter history = EntryFilter.session(sessionId).and(EntryFilter.layer(Layer.EPISODIC));
        EntryFilter visible = access.defaultScope().except(history);
        Optional<NamedDate> date = NamedDate.in(prompt.text(), LocalDate.now(clock));
        if (date.isPresent()) {
            prompt = prompt.reducedTo(date.get().rest(), retriever.analyzer());
            List<List<Recalled>> then = wording.looksBack()
                    ? fromDays(prompt, access, visible.and(date.get().entries(clock.getZone())))
                    : List.of();
            if (!then.isEmpty()) {
                return () -> then;
            }
        }
        EntryFilter filter = visible.except(archive.archived());
        int keywords = prompt.keywords().size();
        boolean mayFollowUp =
                wording.refersBack() && keywords <= MAX_FOLLOW_UP_KEYWORDS && (keywords > 0 || wording.asks());
        Optional<String> earlier =
                mayFollowUp ? lastSubject(access.defaultScope().and(history)) : Optional.empty();
        return earlier.isEmpty() ? find(prompt, access, filter) : findFollowing(prompt, earlier.get(), access, filter);
    }

    private IoSupplier<List<List<Recalled>>> findFollowing(
            Prompt prompt, String earlier, Access access, EntryFilter filter) throws IOException {
        List<List<Recalled>> following = find(prompt.after(earlier, retriever.analyzer()), access, filter)
                .get();
        // It may have been a new subject after all. Then the earlier turn only drowned it.
        Set<String> own = prompt.keywords();
        boolean answered = following.stream()
                .flatMap(List::stream)
                .anyMatch(recalled -> !Collections.disjoint(
                        own,
                        retriever.analyzer().keywords(recalled.stored().entry().text())));
        return () -> answered
                ? following
                : Stream.concat(find(prompt, access, filter).get().stream(), following.stream())
                        .toList();
    }

    private IoSupplier<List<List<Recalled>>> find(Prompt prompt, Access access, EntryFilter filter) throws IOException {
        if (prompt.keywords().isEmpty()) {
            return List::of;
        }
        Embedding.Pending embedding = embedder.embed(prompt.text(), access);
        return () -> retriever.readWithoutRefresh(
                searcher -> new Relevance(searcher, access, filter).bearingOn(prompt, embedding));
    }

    /** With more than a verb beside the time, the prompt asks about one matter and not about the day. */
    private List<List<Recalled>> fromDays(Prompt prompt, Access access, EntryFilter days) throws IOException {
        retriever.refresh();
        List<List<Recalled>> matter = find(prompt, access, days).get();
        if (!matter.isEmpty() || prompt.keywords().size() > 1) {
            return matter;
        }
        return retriever.read(searcher -> DayLog.of(searcher, days.current(), MAX_FROM_A_DAY)).stream()
                .map(stored -> List.of(new Recalled(stored, "is from the time that the prompt names")))
                .toList();
    }

    /** Returns the user's last message that names a subject, with the follow-ups to it left out. */
    private Optional<String> lastSubject(EntryFilter history) throws IOException {
        List<StoredEntry> said = retriever.read(searcher ->
                searcher.newest(history.except(EntryFilter.Flag.ASSISTANT).current(), TURNS_LOOKED_BACK));
        return said.stream()
                .map(stored -> stored.entry().text())
                .filter(text -> retriever.analyzer().keywords(text).size() > 1)
                .findFirst();
    }
}
