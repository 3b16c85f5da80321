package dev.gearloop.memory.recall;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.retrieval.Hit;
import dev.gearloop.memory.retrieval.MeaningMatch;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import dev.gearloop.memory.retrieval.WordMatch;
import dev.gearloop.memory.retrieval.Wording;
import java.util.Collections;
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

    private static final double SAID_BY_USER = 0.16;
    private static final double FOUND_BY_ASSISTANT = 0.04;
    private static final double SAID_BY_ASSISTANT = 0.35;

    private static final double TROUBLE_ANSWERED = 0.5;
    // The more entries there are, the closer some come by chance.
    private static final double BACKGROUND = 0.5;
    private static final double BY_WORDS_ALONE = 0.05;

    private final Prompt prompt;
    private final TextAnalyzer analyzer;

    RecallScore(Prompt prompt, TextAnalyzer analyzer) {
        this.prompt = prompt;
        this.analyzer = analyzer;
    }

    double of(Hit hit) {
        Entry entry = hit.stored().entry();
        Set<String> keywords = analyzer.keywords(entry.text());
        double score = forWords(hit.words()) + SUBSTANCE * Math.min(1, keywords.size() / KEYWORDS_FOR_SUBSTANCE);
        if (hit.stored().layer() != Layer.EPISODIC) {
            return score + closeness(hit, keywords, 0);
        }
        Wording wording = Wording.of(entry.text());
        if (keywords.size() < 2 || onlyItsQuestionMatches(wording, hit.words())) {
            return 0;
        }
        if (!entry.isByAssistant()) {
            return score
                    + closeness(hit, keywords, 0)
                    - (wording.statesRule() || wording.announcesChange() ? 0 : SAID_BY_USER);
        }
        // A finding is about the trouble that it answers, which the user described in words like the prompt's.
        return wording.reportsFinding()
                ? score + closeness(hit, keywords, TROUBLE_ANSWERED) - FOUND_BY_ASSISTANT
                : score + closeness(hit, keywords, 0) - SAID_BY_ASSISTANT;
    }

    private double forWords(WordMatch words) {
        return RARE_WORD * Math.max(0, Math.min(words.rareWords(), RARE_WORDS_UP_TO) - RARE_WORDS_FROM)
                - (words.terms().size() == 1 ? LONE_WORD : 0)
                + (Collections.disjoint(prompt.ownKeywords(), words.terms()) ? 0 : WORD_OF_THE_FOLLOW_UP);
    }

    private boolean onlyItsQuestionMatches(Wording wording, WordMatch words) {
        return wording.asks()
                && !words.terms().isEmpty()
                && Collections.disjoint(analyzer.keywords(wording.statements()), words.terms());
    }

    /** Without vectors, the cosine is that of the two sets of keywords. */
    private static double closeness(Hit hit, Set<String> keywords, double shareOfPrevious) {
        if (hit.meaning().isEmpty()) {
            double shareOfEntry = Math.min(1, hit.words().terms().size() / (double) Math.max(2, keywords.size()));
            // Ideographs are indexed in pairs, and every other pair lies across two words.
            boolean inPairs =
                    hit.words().terms().stream().anyMatch(term -> Character.isIdeographic(term.codePointAt(0)));
            return BY_WORDS_ALONE
                    + Math.min(1, (inPairs ? 2 : 1) * Math.sqrt(hit.words().shareOfAll() * shareOfEntry));
        }
        MeaningMatch match = hit.meaning().get();
        return match.own()
                + shareOfPrevious * Math.max(0, match.previous() - match.own())
                - BACKGROUND * (match.background() - MeaningMatch.LEAST_BACKGROUND);
    }
}
