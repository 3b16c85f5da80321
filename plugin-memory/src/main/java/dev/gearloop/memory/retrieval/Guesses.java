package dev.gearloop.memory.retrieval;

import java.util.List;
import java.util.stream.IntStream;

/** Finds the signs that a clause in the form of a statement is only a guess: "can you check, the port is 9090?". */
final class Guesses {
    private static final Phrases HEDGES = new Phrases("""
            maybe, perhaps, probably, possibly, might, may be, may have, could be, could have, seems, not sure, i think,
            i guess, i suspect, i believe, i wonder, guessing, feel like, i heard, i thought""");
    private static final Phrases CONDITIONS =
            new Phrases("if, whether, unless, in case, suppose, supposing, assuming, imagine");
    private static final Phrases CHECKS =
            new Phrases("check, double check, confirm, verify, tell me, remind me, let me know, find out, look up");
    private static final Phrases CONFIRMATIONS =
            new Phrases("confirm that, confirm it, confirm this, confirm, verify that, verify it, verify this, verify");
    private static final Phrases ASSENTS = new Phrases("right, correct, yes, yeah, no, true, isnt that right");

    private static final int WORDS_BEFORE_A_HEDGE = 2;

    private Guesses() {}

    /** Takes a request and the clauses after it. What follows "can you check" is what the user does not know. */
    static boolean follow(List<Clause> clauses, boolean hasQuestionMark) {
        Clause opening = clauses.get(0);
        return checkLacksObject(opening)
                || (hasQuestionMark && (asksForCheck(opening) || asksForAssent(clauses.get(clauses.size() - 1), true)))
                || clauses.stream().anyMatch(Guesses::doubts);
    }

    /** Returns whether a question turns what came before it into a guess: "isn't it", "right?", "or was that…". */
    static boolean asksForAssent(Clause question, boolean hasQuestionMark) {
        List<String> words = question.words();
        List<String> asked = question.fromItsVerb();
        // "…, so do it" is an order.
        boolean isTag =
                question.syntax().isTag() && (hasQuestionMark || asked.get(0).endsWith("nt"));
        return isTag
                || ASSENTS.isAllOf(words)
                || CONFIRMATIONS.isAllOf(asked)
                || (question.isInverted() && words.get(0).equals("or"));
    }

    static boolean asksForCheck(Clause clause) {
        return CHECKS.lengthAt(clause.fromItsVerb(), 0) > 0;
    }

    static boolean isCondition(Clause clause) {
        return clause.startsWith(CONDITIONS);
    }

    static boolean doubts(Clause clause) {
        return HEDGES.occurIn(clause.words()) || CONDITIONS.occurIn(clause.words());
    }

    /** "Just guessing", "I might be wrong". In "we moved it so the probe might fail", the doubt is about something else. */
    static boolean startsWithHedge(Clause clause) {
        return IntStream.rangeClosed(0, WORDS_BEFORE_A_HEDGE)
                .anyMatch(index -> HEDGES.lengthAt(clause.words(), index) > 0);
    }

    private static boolean checkLacksObject(Clause clause) {
        List<String> asked = clause.fromItsVerb();
        int next = CHECKS.lengthAt(asked, 0);
        return next > 0 && (next == asked.size() || WordClass.of(asked.get(next)) == WordClass.AUXILIARY);
    }
}
