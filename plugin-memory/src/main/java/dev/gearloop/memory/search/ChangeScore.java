package dev.gearloop.memory.search;

import static java.util.stream.Collectors.joining;

import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.Wording;
import java.io.IOException;
import java.util.Collections;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * How surely a later statement changes an earlier one. People correct in any words, so what counts most is that it is
 * closer in meaning to this entry than to any other before it. docs/benchmarks.md tells on which sets the parts were chosen.
 *
 * @param closeness the two entries' cosine
 * @param evidence what their words add
 */
record ChangeScore(double closeness, double evidence) {
    private static final double BAR = 0.15;
    private static final double MAX_LEAD = 0.2;

    private static final double SHARED_WORDS = 0.45;
    private static final double ANNOUNCED = 0.1;
    private static final double NAMES_OLD_VALUE = 0.12;
    private static final double GIVES_UP_ITS_WORD = 0.3;
    // A number is replaced by a number, and anything else seldom is.
    private static final double NO_NEW_NUMBER = -0.12;
    private static final double NO_OLD_NUMBER = -0.08;
    private static final double SAME_KIND_OF_NUMBER = 0.06;
    // Facts on one subject mostly add to each other, and so do messages. A message on a fact's subject often corrects
    // it.
    private static final double SAME_KIND = -0.16;
    private static final double BY_ASSISTANT = -0.35;

    private static final Pattern NUMBER_OR_NAME =
            Pattern.compile("\\b\\d+|(?i:\\b(mon|tues|wednes|thurs|fri|satur|sun)day)|(?<=[\\p{L}\\d] )\\p{Lu}\\p{L}+");
    // "Raised it to 40" does not give up a 40.
    private static final Pattern NEW_NUMBER = Pattern.compile("(?i)\\bto \\p{Sc}?\\d+");

    private static final Pattern GIVEN_UP = Pattern.compile(
            "(?i)(?<=\\b(switched|moved|migrated|changed|went) from )\\S+(?= to )|(?<=\\binstead of )\\S+|(?<=\\breplaced )\\S+(?= with )");

    /** {@code share} is that of the old entry's words which the later one has. */
    static ChangeScore of(StoredEntry old, StoredEntry later, double share, EntrySearcher searcher) throws IOException {
        String before = old.entry().body();
        String after = later.entry().body();
        boolean announced = Wording.of(after).announcesChange();
        boolean namesOldValue = !Collections.disjoint(
                searcher.analyzer().terms(valuesIn(before)),
                searcher.analyzer().terms(NEW_NUMBER.matcher(after).replaceAll("")));
        String givenUp =
                GIVEN_UP.matcher(after).results().map(MatchResult::group).collect(joining(" "));
        boolean givesUpItsWord = !givenUp.isEmpty()
                && !Collections.disjoint(
                        searcher.analyzer().keywords(givenUp),
                        searcher.analyzer().terms(before));
        double evidence = SHARED_WORDS * share
                + (announced ? ANNOUNCED : 0)
                + (givesUpItsWord ? GIVES_UP_ITS_WORD : namesOldValue ? NAMES_OLD_VALUE : 0)
                + forNumbers(before, after)
                + (later.layer().isCurated() || !old.layer().isCurated() ? SAME_KIND : 0)
                + (later.entry().isByAssistant() ? BY_ASSISTANT : 0);
        double byWords = Math.sqrt(share);
        double closeness = searcher.closeness(old.entry(), later.entry()).orElse(byWords);
        // The model makes little of a number or a name, so it must not outweigh a change that quotes one.
        return new ChangeScore(
                announced && (namesOldValue || givesUpItsWord) ? Math.max(closeness, byWords) : closeness, evidence);
    }

    static String valuesIn(String text) {
        return NUMBER_OR_NAME.matcher(text).results().map(MatchResult::group).collect(joining(" "));
    }

    static double forNumbers(String before, String after) {
        Set<Quantity> old = Quantity.in(before);
        Set<Quantity> later = Quantity.in(after);
        if (old.isEmpty() != later.isEmpty()) {
            return later.isEmpty() ? NO_NEW_NUMBER : NO_OLD_NUMBER;
        }
        return old.stream().anyMatch(kind -> kind != Quantity.NUMBER && later.contains(kind)) ? SAME_KIND_OF_NUMBER : 0;
    }

    /** Returns by how much it clears the bar, given the later entry's cosine with the closest other entry before it. */
    double margin(double rival) {
        return Math.min(MAX_LEAD, closeness - rival) + evidence - BAR;
    }
}
