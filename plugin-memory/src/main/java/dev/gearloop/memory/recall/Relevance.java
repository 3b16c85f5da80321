package dev.gearloop.memory.recall;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.Hit;
import dev.gearloop.memory.search.StaleEpisodeFilter;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Picks the few entries that bear on a prompt. A search always finds something; recall must be able to find nothing. */
final class Relevance {
    private static final int MAX_PROMPT = 4_000;
    private static final int MAX_TERMS = 16;
    private static final int CANDIDATES = 12;
    private static final int MAX_ENTRIES = 5;
    private static final int MAX_EPISODES = 2;
    private static final double NEAR_THE_BEST = 0.35;

    // How much of the shorter text's words an entry must share with the prompt, or else how many.
    private static final double FACT_SHARE = 0.2;
    private static final double EPISODE_SHARE = 0.5;
    private static final int ALWAYS_ENOUGH = 4;

    // Words with which anything at all is asked for.
    private static final String COMMON =
            "write make need want help use get give please tell show thanks thank ok okay yes sure know like think thing things good new now just also can will let go look see try"
                    + " something anything one two way time day today really much many well right take put say ask explain find work hi hello hey may might must shall still next first last great short"
                    + " team main people world name number year week place part kind type user project big small high low long best better every always never lot start end point case"
                    + " 什么 我们 你们 可以 怎么 这个 那个 一个 时候 请问 帮我";

    private final EntrySearcher searcher;
    private final Access access;
    private final Set<String> common;

    Relevance(EntrySearcher searcher, Access access) {
        this.searcher = searcher;
        this.access = access;
        common = Set.copyOf(searcher.analyzer().terms(COMMON));
    }

    List<StoredEntry> bearingOn(String prompt, EntryFilter filter, String sessionId) throws IOException {
        String text = prompt.length() <= MAX_PROMPT
                ? prompt
                : prompt.substring(0, MAX_PROMPT / 2) + " " + prompt.substring(prompt.length() - MAX_PROMPT / 2);
        Set<String> terms = distinctiveTerms(text);
        // This session's episodes are in its history already.
        EntryFilter ownEpisodes = EntryFilter.session(sessionId).and(EntryFilter.layer(Layer.EPISODIC));
        EntryQuery query = new EntryQuery(text, terms::contains, MAX_TERMS, CANDIDATES);
        List<Hit> hits = searcher.search(query, filter.except(ownEpisodes).current());
        List<Hit> chosen = new ArrayList<>();
        int episodes = 0;
        for (Hit hit : hits) {
            boolean episode = hit.stored().layer() == Layer.EPISODIC;
            boolean competitive = chosen.size() < MAX_ENTRIES
                    && (chosen.isEmpty() || hit.score() >= chosen.get(0).score() * NEAR_THE_BEST);
            if (competitive
                    && sharesEnough(hit, terms)
                    && (!episode || (episodes < MAX_EPISODES && isEvidence(hit.stored())))) {
                chosen.add(hit);
                episodes += episode ? 1 : 0;
            }
        }
        return chosen.stream().map(Hit::stored).toList();
    }

    private boolean sharesEnough(Hit hit, Set<String> prompt) {
        int shared = hit.terms().size();
        double shorter = Math.min(
                wordsIn(prompt), wordsIn(distinctiveTerms(hit.stored().entry().text())));
        double share = hit.stored().layer() == Layer.EPISODIC ? EPISODE_SHARE : FACT_SHARE;
        return shared > 0 && (shared / shorter >= share || shared >= ALWAYS_ENOUGH);
    }

    // Every other pair of ideographs spans two words.
    private static double wordsIn(Set<String> terms) {
        return terms.stream()
                .mapToDouble(term -> Character.isIdeographic(term.codePointAt(0)) ? 0.5 : 1)
                .sum();
    }

    // The assistant's words are no evidence of what the user wants.
    private boolean isEvidence(StoredEntry episode) throws IOException {
        return episode.entry()
                        .get(Entry.SPEAKER)
                        .filter("assistant"::equalsIgnoreCase)
                        .isEmpty()
                && !new StaleEpisodeFilter(searcher, access).isStale(episode);
    }

    // A single letter, digit or ideograph occurs in texts about anything.
    private Set<String> distinctiveTerms(String text) {
        Set<String> terms = new HashSet<>(searcher.analyzer().terms(text));
        terms.removeAll(common);
        terms.removeIf(term -> term.length() < 2);
        return terms;
    }
}
