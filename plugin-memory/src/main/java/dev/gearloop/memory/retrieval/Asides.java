package dev.gearloop.memory.retrieval;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what a question or a request takes for granted: "can you fix the link, now that the docs have moved?". */
final class Asides {
    private static final Pattern CONJUNCTION =
            Pattern.compile("(?is)\\b(now that|seeing as|because(?! of)|since(?! when)|when)( .*)");

    private static final Phrases DOUBTS = new Phrases("""
            if, whether, unless, in case, maybe, perhaps, probably, possibly, might, may be, may have, could be, could have,
            suppose, assuming, seems, not sure, i think, i guess, i suspect, i believe, i wonder""");

    private Asides() {}

    /** Takes a sentence's clauses from the first that asks or orders. */
    static List<Clause> in(List<Clause> clauses) {
        Clause opening = clauses.get(0);
        boolean givesReasons =
                (opening.isOrder() || opening.isRequest()) && clauses.stream().noneMatch(Asides::doubts);
        List<Clause> asides = new ArrayList<>();
        for (int index = 0; index < clauses.size(); index++) {
            Clause clause = clauses.get(index);
            Matcher joined = CONJUNCTION.matcher(clause.text().strip());
            if (index > 0 && givesReasons && !joined.lookingAt() && clause.isStatement()) {
                asides.add(clause);
            } else if (joined.find(0)) {
                Clause rest = Clause.of(joined.group(2));
                boolean isGranted = switch (joined.group(1).toLowerCase(Locale.ROOT)) {
                    // "Is it slow because we moved it?" only guesses.
                    case "because" -> givesReasons;
                    // "Since the last deploy" is only a time.
                    case "since" -> rest.hasSubjectAndVerb();
                    // "Why does it say 40 when we lowered it?" objects, but "…when it is cold?" does not.
                    case "when" -> opening.asksWhy() && rest.tellsWhatHappened();
                    default -> true;
                };
                if (isGranted) {
                    asides.add(rest);
                }
            }
        }
        asides.removeIf(Asides::doubts);
        return asides;
    }

    private static boolean doubts(Clause clause) {
        return DOUBTS.occurIn(clause.words());
    }
}
