package dev.gearloop.memory.recall;

import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.Embedding;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.Hit;
import dev.gearloop.memory.search.LaterChanges;
import dev.gearloop.memory.search.StaleEpisodeFilter;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Picks the few entries that bear on a prompt. A search ranks; recall must also be able to find nothing. */
final class Relevance {
    private static final int MAX_TERMS = 16;
    private static final int CANDIDATES = 8;
    private static final int MAX_ENTRIES = 3;
    private static final double NEAR_THE_BEST = 0.15;

    private record Candidate(StoredEntry stored, double score, Hit hit) {}

    private final EntrySearcher searcher;
    private final Access access;
    private final EntryFilter filter;

    /** {@code filter} selects the entries that may be given, whether they are current or not. */
    Relevance(EntrySearcher searcher, Access access, EntryFilter filter) {
        this.searcher = searcher;
        this.access = access;
        this.filter = filter;
    }

    /** Returns groups of entries: each is one that bears on the prompt, after the later ones that change it. */
    List<List<Recalled>> bearingOn(Prompt prompt, Embedding.Pending embedding) throws IOException {
        EntryQuery query = EntryQuery.of(prompt.text(), CANDIDATES)
                .usingOnly(prompt.keywords(), MAX_TERMS)
                .withMeaning(embedding);
        // An entry that was corrected still tells what its correction is about.
        EntryFilter searched = filter.except(EntryFilter.Flag.ASKS).except(EntryFilter.Flag.FORGOTTEN);
        RecallScore scores = new RecallScore(prompt, searcher.analyzer());
        List<Candidate> candidates = new ArrayList<>();
        for (Hit hit : searcher.candidates(query, searched)) {
            current(hit.stored()).ifPresent(stored -> candidates.add(new Candidate(stored, scores.of(hit), hit)));
        }
        candidates.sort(Comparator.comparingDouble(Candidate::score)
                .thenComparing(candidate -> candidate.stored().entry().at())
                .reversed());
        List<StoredEntry> related = candidates.stream().map(Candidate::stored).toList();
        LaterChanges changes = new LaterChanges(searcher, filter.current());
        List<List<Recalled>> groups = new ArrayList<>();
        for (Candidate chosen : choose(candidates, prompt)) {
            List<Recalled> group = new ArrayList<>();
            for (StoredEntry change :
                    changes.all(chosen.stored(), chosen.hit().words().exact(), related)) {
                group.add(
                        new Recalled(change, "is later than " + chosen.stored().id() + ", and seems to change it"));
            }
            group.add(new Recalled(
                    chosen.stored(),
                    chosen.stored().equals(chosen.hit().stored())
                            ? chosen.hit().explain()
                            : "corrects " + chosen.hit().stored().id() + ", which "
                                    + chosen.hit().explain()));
            groups.add(group);
        }
        return groups;
    }

    private List<Candidate> choose(List<Candidate> bestFirst, Prompt prompt) throws IOException {
        List<Candidate> chosen = new ArrayList<>();
        StaleEpisodeFilter stale = new StaleEpisodeFilter(searcher, access);
        for (Candidate candidate : bestFirst) {
            if (chosen.size() < MAX_ENTRIES
                    && candidate.score() >= barFor(candidate, chosen, prompt)
                    && chosen.stream().noneMatch(other -> repeats(candidate, other))
                    && !(candidate.stored().layer() == Layer.EPISODIC && stale.isStale(candidate.stored()))) {
                chosen.add(candidate);
            }
        }
        return chosen;
    }

    private static double barFor(Candidate candidate, List<Candidate> chosen, Prompt prompt) {
        if (chosen.isEmpty()) {
            return RecallScore.BAR;
        }
        // The best for a follow-up often answer the turn before, so its own answer need not be near them.
        boolean answersFollowUp = hasOwnKeyword(candidate, prompt)
                && (chosen.size() == 1 || chosen.stream().noneMatch(other -> hasOwnKeyword(other, prompt)));
        return answersFollowUp
                ? RecallScore.BAR_FOR_FURTHER
                : Math.max(RecallScore.BAR_FOR_FURTHER, chosen.get(0).score() - NEAR_THE_BEST);
    }

    private static boolean hasOwnKeyword(Candidate candidate, Prompt prompt) {
        return !Collections.disjoint(
                prompt.ownKeywords(), candidate.hit().words().terms());
    }

    private boolean repeats(Candidate candidate, Candidate chosen) {
        Set<String> keywords =
                searcher.analyzer().keywords(candidate.stored().entry().text());
        return candidate.hit().messageId().equals(chosen.hit().messageId())
                || searcher.analyzer().keywords(chosen.stored().entry().text()).containsAll(keywords);
    }

    /** Returns an entry or, if it was corrected, its latest version. */
    private Optional<StoredEntry> current(StoredEntry stored) throws IOException {
        Set<String> seen = new HashSet<>();
        Optional<StoredEntry> version = Optional.of(stored);
        while (version.isPresent() && searcher.isHidden(version.get().id())) {
            String id = version.get().id();
            version = seen.add(id)
                    ? searcher.newest(EntryFilter.superseding(id).and(filter), 1).stream()
                            .findFirst()
                    : Optional.empty();
        }
        return version;
    }
}
