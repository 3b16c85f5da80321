package dev.gearloop.memory.retrieval;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what a question or a request takes for granted: "can you fix the link, now that the docs have moved?". */
final class Asides {
    private static final String GRANTED = "since|now that|given that|seeing as";
    // "Is it slow because we moved it?" only guesses, but a request gives its reason.
    private static final Pattern IN_A_QUESTION = clauseAfter(GRANTED);
    private static final Pattern IN_A_REQUEST = clauseAfter(GRANTED + "|because");
    private static final Pattern IN_AN_OBJECTION = clauseAfter(GRANTED + "|when");

    private static final Phrases DOUBTS = new Phrases("""
            if, whether, unless, in case, maybe, perhaps, probably, might, may, suppose, assuming, i think, i guess, i wonder""");

    private Asides() {}

    /** Takes a sentence's clauses from the first that asks or orders. */
    static List<Clause> in(List<Clause> clauses) {
        Clause opening = clauses.get(0);
        boolean isRequest =
                (opening.isOrder() || opening.isRequest()) && clauses.stream().noneMatch(Asides::doubts);
        Pattern aside = isRequest ? IN_A_REQUEST : opening.asksWhy() ? IN_AN_OBJECTION : IN_A_QUESTION;
        List<Clause> asides = new ArrayList<>();
        for (int index = 0; index < clauses.size(); index++) {
            Clause clause = clauses.get(index);
            Matcher marked = aside.matcher(clause.text());
            if (marked.find()) {
                asides.add(Clause.of(marked.group(1)));
            } else if (isRequest && index > 0) {
                asides.add(clause);
            }
        }
        asides.removeIf(clause -> !clause.isStatement() || doubts(clause));
        return asides;
    }

    private static boolean doubts(Clause clause) {
        return DOUBTS.occurIn(clause.words());
    }

    private static Pattern clauseAfter(String conjunctions) {
        return Pattern.compile("(?is)\\b(?:" + conjunctions + ")( .*)");
    }
}
