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

    /** Returns whether the clauses after a request, which comes first, hold what the user does not know. */
    static boolean followRequest(List<Clause> clauses, boolean hasQuestionMark) {
        Clause request = clauses.get(0);
        boolean wantsCheck = asksForCheck(request) && clauses.stream().noneMatch(Clause::tellsOwnDeed);
        return checkLacksObject(request)
                || (hasQuestionMark && (wantsCheck || asksForAssent(clauses.get(clauses.size() - 1), true)))
                || clauses.stream().anyMatch(Guesses::doubts);
    }

    /** Returns whether a question turns the clauses before it into a guess. Nobody guesses what they did themselves. */
    static boolean precede(Clause question, List<Clause> before, boolean hasQuestionMark) {
        return asksForAssent(question, hasQuestionMark)
                || (CONFIRMATIONS.isAllOf(question.fromItsVerb())
                        && before.stream().noneMatch(Clause::tellsOwnDeed))
                || (before.size() == 1 && isCondition(before.get(0)))
                || (before.size() == 1 && isBelief(before.get(0)) && asksForCheck(question));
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

    /** "Isn't it", "right?", "or was that…". Without a question mark, "do it" is an order. */
    private static boolean asksForAssent(Clause question, boolean hasQuestionMark) {
        List<String> words = question.words();
        boolean isNegative = words.stream().anyMatch(word -> word.endsWith("nt"));
        return (question.syntax().isTag() && !question.isRequest() && (hasQuestionMark || isNegative))
                || ASSENTS.isAllOf(words)
                || (question.isInverted() && words.get(0).equals("or"));
    }

    /** "I think we must never log tokens" is a rule that is put politely. */
    private static boolean isBelief(Clause clause) {
        return clause.tellsOwnThought() && !Wording.hasRule(clause);
    }

    private static boolean checkLacksObject(Clause clause) {
        List<String> asked = clause.fromItsVerb();
        int next = CHECKS.lengthAt(asked, 0);
        return next > 0 && (next == asked.size() || WordClass.of(asked.get(next)) == WordClass.AUXILIARY);
    }
}
