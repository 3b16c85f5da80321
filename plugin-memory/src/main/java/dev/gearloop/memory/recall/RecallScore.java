package dev.gearloop.memory.recall;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.retrieval.Hit;
import dev.gearloop.memory.retrieval.MeaningMatch;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import dev.gearloop.memory.retrieval.WordMatch;
import dev.gearloop.memory.retrieval.Wording;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

/**
 * How surely an entry bears on a prompt, on a fixed scale: its cosine, plus parts for the prompt's rare words and for its
 * substance, less a part for who said it. docs/benchmarks.md tells on which sets the parts were chosen.
 */
final class RecallScore {
    /** An entry that scores less is not given. */
    static final double BAR = 0.51;

    /** The bar for each entry after the best. Most prompts need only one, so a further one is likelier to be noise. */
    static final double BAR_FOR_FURTHER = 0.55;

    // The first word in common shows in the cosine already, and alone it may be meant in another sense.
    private static final double RARE_WORD = 0.2;
    private static final double RARE_WORDS_FROM = 0.7;
    private static final double RARE_WORDS_UP_TO = 2.5;
    private static final double LONE_WORD = 0.03;
    // A long entry has a lower cosine with any one of its subjects.
    private static final double SUBSTANCE = 0.15;
    private static final double KEYWORDS_FOR_SUBSTANCE = 12;
    private static final double WORD_OF_THE_FOLLOW_UP = 0.15;

    // The more entries there are, the closer some come by chance.
    private static final double BACKGROUND = 0.5;
    private static final double BY_WORDS_ALONE = 0.05;

    /**
     * What it counts for who said something, and how.
     *
     * @param shareOfPrevious how much it gains where the message before it is closer to the prompt
     */
    private record Source(double penalty, double shareOfPrevious) {}

    /** A fact, or the user's word on a rule or a change. */
    private static final Source STATED = new Source(0, 0);

    private static final Source SAID_BY_USER = new Source(0.16, 0);
    // A finding is about the trouble that it answers, which the user described in words like the prompt's.
    private static final Source FOUND_BY_ASSISTANT = new Source(0.04, 0.5);
    private static final Source SAID_BY_ASSISTANT = new Source(0.35, 0);
    private static final Source BEST_CASE = new Source(0, FOUND_BY_ASSISTANT.shareOfPrevious());

    private final Prompt prompt;
    private final TextAnalyzer analyzer;

    RecallScore(Prompt prompt, TextAnalyzer analyzer) {
        this.prompt = prompt;
        this.analyzer = analyzer;
    }

    /** Returns 0 for some entries that are below the bar. */
    double of(Hit hit) {
        Entry entry = hit.stored().entry();
        if (cannotReachTheBar(hit, BEST_CASE)) {
            return 0;
        }
        Optional<Wording> said =
                hit.stored().layer() == Layer.EPISODIC ? Optional.of(Wording.of(entry.text())) : Optional.empty();
        Source source = said.map(wording -> sourceOf(entry, wording)).orElse(STATED);
        if (cannotReachTheBar(hit, source)) {
            return 0;
        }
        Set<String> keywords = analyzer.keywords(entry.text());
        if (said.isPresent() && (keywords.size() < 2 || onlyItsQuestionMatches(said.get(), hit.words()))) {
            return 0;
        }
        return forWords(hit.words())
                + SUBSTANCE * Math.min(1, keywords.size() / KEYWORDS_FOR_SUBSTANCE)
                + hit.meaning()
                        .map(match -> byMeaning(match, source))
                        .orElseGet(() -> byKeywords(hit.words(), keywords))
                - source.penalty();
    }

    /** Analysing the text costs more than all the rest, and most hits would miss the bar whatever it showed. */
    private boolean cannotReachTheBar(Hit hit, Source source) {
        return hit.meaning().isPresent()
                && forWords(hit.words()) + SUBSTANCE + byMeaning(hit.meaning().get(), source) - source.penalty() < BAR;
    }

    private static Source sourceOf(Entry episode, Wording wording) {
        if (episode.isByAssistant()) {
            return wording.reportsFinding() ? FOUND_BY_ASSISTANT : SAID_BY_ASSISTANT;
        }
        return wording.statesRule() || wording.announcesChange() ? STATED : SAID_BY_USER;
    }

    private double forWords(WordMatch words) {
        Set<String> terms = words.terms();
        return RARE_WORD * Math.max(0, Math.min(words.rareWords(), RARE_WORDS_UP_TO) - RARE_WORDS_FROM)
                - (terms.size() == 1 ? LONE_WORD : 0)
                + (Collections.disjoint(prompt.ownKeywords(), terms) ? 0 : WORD_OF_THE_FOLLOW_UP);
    }

    private boolean onlyItsQuestionMatches(Wording wording, WordMatch words) {
        return wording.asks()
                && !words.terms().isEmpty()
                && Collections.disjoint(analyzer.keywords(wording.statements()), words.terms());
    }

    /** Without vectors, the cosine is that of the two sets of keywords. */
    private static double byKeywords(WordMatch words, Set<String> keywords) {
        double shareOfEntry = Math.min(1, words.terms().size() / (double) Math.max(2, keywords.size()));
        // Ideographs are indexed in pairs, and every other pair lies across two words.
        boolean inPairs = words.terms().stream().anyMatch(term -> Character.isIdeographic(term.codePointAt(0)));
        return BY_WORDS_ALONE + Math.min(1, (inPairs ? 2 : 1) * Math.sqrt(words.shareOfAll() * shareOfEntry));
    }

    private static double byMeaning(MeaningMatch match, Source source) {
        return match.own()
                + source.shareOfPrevious() * Math.max(0, match.previous() - match.own())
                - BACKGROUND * (match.background() - MeaningMatch.LEAST_BACKGROUND);
    }
}
