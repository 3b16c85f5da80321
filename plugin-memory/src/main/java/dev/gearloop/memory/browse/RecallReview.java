package dev.gearloop.memory.browse;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.recall.PromptLog;
import dev.gearloop.memory.recall.PromptRecall;
import dev.gearloop.memory.recall.Recalled;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Scope;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Shows a person what a prompt would be given, and what the latest ones were. */
public final class RecallReview {
    private static final int PROMPTS = 15;
    // How far the time of a prompt's episode can be from that of its step.
    private static final Duration NEAR = Duration.ofMinutes(2);

    /**
     * An earlier prompt.
     *
     * @param text empty while its turn runs, and if the turn was not kept
     * @param given those of its entries that still exist, as they were then
     */
    public record Prompt(PromptLog.Line line, Optional<String> text, List<Recalled> given) {}

    private final EntryRetriever retriever;
    private final PromptRecall recall;
    private final PromptLog log;

    public RecallReview(EntryRetriever retriever, PromptRecall recall, PromptLog log) {
        this.retriever = retriever;
        this.recall = recall;
        this.log = log;
    }

    /** Returns what a prompt would be given in a new session, besides the briefing. */
    public List<Listed> tryPrompt(Access access, String prompt) throws IOException {
        Map<String, Recalled> recalled = new LinkedHashMap<>();
        recall.forPrompt(prompt, access, /* sessionId= */ "")
                .forEach(group ->
                        group.forEach(one -> recalled.putIfAbsent(one.stored().id(), one)));
        return retriever.readWithoutRefresh(searcher -> {
            List<Listed> entries = new ArrayList<>();
            for (Recalled one : recalled.values()) {
                entries.add(Listed.of(searcher, one.stored(), one.why()));
            }
            return entries;
        });
    }

    public List<Prompt> recent(Access access) throws IOException {
        List<PromptLog.Line> lines = log.latest(access, PROMPTS);
        EntryFilter visible = access.filter(Scope.ALL).except(EntryFilter.Flag.FORGOTTEN);
        return retriever.read(searcher -> {
            List<Prompt> prompts = new ArrayList<>();
            for (PromptLog.Line line : lines) {
                List<Recalled> given = new ArrayList<>();
                for (Map.Entry<String, String> reason : line.reasons().entrySet()) {
                    searcher.newest(EntryFilter.id(reason.getKey()).and(visible), 1)
                            .forEach(stored -> given.add(new Recalled(stored, reason.getValue())));
                }
                prompts.add(new Prompt(line, textOf(searcher, line, visible), given));
            }
            return prompts;
        });
    }

    private static Optional<String> textOf(EntrySearcher searcher, PromptLog.Line line, EntryFilter visible)
            throws IOException {
        EntryFilter then =
                new EntryFilter.Between(line.at().minus(NEAR), line.at().plus(NEAR));
        return searcher
                .list(EntryFilter.session(line.session())
                        .and(EntryFilter.Flag.CAPTURED)
                        .and(then)
                        .and(visible))
                .stream()
                .map(StoredEntry::entry)
                .filter(episode -> episode.isByUser() && line.mayBeOf(episode))
                .min(Comparator.comparing(
                        episode -> Duration.between(line.at(), episode.at()).abs()))
                .map(Entry::text);
    }
}
