package dev.gearloop.memory.retrieval;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A part of a sentence, and what its English grammar tells.
 *
 * @param words in lower case, and without apostrophes
 */
record Clause(String text, List<String> words) {
    /** In the past tense. */
    static final Phrases VERBS_OF_CHANGE = new Phrases("""
            moved, switched, changed, migrated, replaced, renamed, swapped, dropped, retired, removed, stopped, ditched, took over,
            shifted, relocated, transferred, handed over, decommissioned, discontinued, phased out, superseded, abandoned,
            bumped, raised, lowered, increased, decreased, reduced, extended, shortened, doubled, halved, upgraded,
            downgraded, updated, reverted, rescheduled, postponed, cancelled, canceled, went to, went up, went down""");

    private static final Phrases FILLERS = new Phrases("""
            so, and, but, or, ok, okay, hey, hi, hello, morning, hm, hmm, oh, ah, um, ugh, btw, also, please, pls, wait, well,
            now, then, just, sorry, again, anyway, quick question, go ahead and, lets""");
    private static final Phrases QUESTION_WORDS = new Phrases("""
            what, whats, which, who, whos, whose, why, how, hows, where, wheres, whens, when is, when are, when do, when does,
            when did, when was, when can, when should, when will, any idea, anyone know, remind me, i forget, i wonder,
            i forgot, cant remember, i cant remember, i dont remember, not sure""");
    private static final Phrases RELATIVES = new Phrases("which is, which are, which was, which means");
    private static final Phrases AUXILIARIES = new Phrases("""
            is, are, was, were, do, does, did, can, could, would, will, should, shall, have, has, isnt, arent, didnt, doesnt""");
    private static final Phrases SUBJECTS = new Phrases("""
            i, we, you, it, they, there, this, that, these, those, the, our, my, your, a, an, any, anyone, anything""");
    private static final Phrases ORDERS = new Phrases("""
            add, make, write, fix, run, rerun, show, rename, remove, delete, create, implement, refactor, explain, look, check,
            find, tell, give, list, print, open, read, try, revert, undo, tidy, clean, sort, summarize, summarise, translate,
            draft, generate, help, investigate, continue, go, move, change, switch, replace, bump, extract, split, rewrite,
            confirm, verify, ensure, see, commit it, commit this, commit that, push it,
            update the, update this, i need you to, i want you to""");
    private static final Phrases REQUEST_OPENINGS = new Phrases("can you, could you, would you, will you");
    private static final Phrases PRONOUNS = new Phrases("i, ive, we, weve, were, it, its, they, theyve, theyre");
    private static final Phrases BEFORE_A_VERB = new Phrases("i, ive, we, weve, they, theyve, has, have, got");
    private static final Phrases AFTER_A_VERB = new Phrases("to, from");
    private static final Phrases BEFORE_AN_ADJECTIVE = new Phrases("""
            the, a, an, any, all, some, every, each, no, my, our, your, its, their, those, these, ones, last, first, recently,
            newly, only, and, or, with, of, for, be, get, is, are""");
    private static final Phrases DEPENDENT_OPENINGS = new Phrases("""
            once, after, before, until, till, while, when, as soon as, because, since, seeing as, given that, with, without,
            including, except""");
    private static final Phrases EMBEDDED_OPENINGS =
            new Phrases("that, which, who, what, where, when, why, how, once, until");
    private static final Phrases WHY = new Phrases("why, how come");
    private static final Phrases SETTINGS = new Phrases("make, set");
    private static final Phrases STATES = new Phrases("""
            is, are, was, were, has, have, must, should, live, lives, runs, go, goes, uses, takes, needs""");
    private static final Phrases SUBORDINATORS = new Phrases("""
            if, whether, why, what, which, who, how, when, where, sure, to, and, for, at, on, in, up, out, me, us, all""");

    private static final Pattern DASH_OR_BRACKET = Pattern.compile("(?= - | \\(|[–—])");
    // Without its apostrophe, this would be taken for the "were" of a question.
    private static final Pattern WE_ARE = Pattern.compile("(?i)\\bwe['’]re\\b");
    private static final char FIRST_WITHOUT_SPACES = 'ก';

    static Clause of(String text) {
        return new Clause(text, wordsOf(text));
    }

    /** People set a remark off with a dash or a bracket too. */
    Stream<Clause> splitAtDashes() {
        return DASH_OR_BRACKET.splitAsStream(text).map(Clause::of);
    }

    boolean isRelative() {
        return RELATIVES.lengthAt(words, 0) > 0;
    }

    boolean hasQuestionWord() {
        return startsWith(QUESTION_WORDS);
    }

    /** Returns whether its verb comes before its subject: "is it", "can you". */
    boolean isInverted() {
        int start = start();
        return AUXILIARIES.lengthAt(words, start) > 0 && SUBJECTS.lengthAt(words, start + 1) > 0;
    }

    /** In "list prices are in cents", the first word is no verb: a bare noun follows it, and then the real one. */
    boolean isOrder() {
        int start = start();
        if (ORDERS.lengthAt(words, start) == 0) {
            return false;
        }
        for (int index = start + 1; index < words.size(); index++) {
            if (SUBJECTS.lengthAt(words, index) > 0 || SUBORDINATORS.lengthAt(words, index) > 0) {
                return true;
            }
            if (STATES.lengthAt(words, index) > 0) {
                return false;
            }
        }
        return true;
    }

    boolean isRequest() {
        return startsWith(REQUEST_OPENINGS);
    }

    boolean asksWhy() {
        return startsWith(WHY);
    }

    /** Returns whether one of some phrases comes first, fillers aside. */
    boolean startsWith(Phrases phrases) {
        return phrases.lengthAt(words, start()) > 0;
    }

    boolean startsAsQuestion() {
        return hasQuestionWord()
                || (startsWith(AUXILIARIES) && !WE_ARE.matcher(text).find());
    }

    boolean isStatement() {
        return !startsAsQuestion() && !startsWith(DEPENDENT_OPENINGS) && !isOrder() && hasSubjectAndVerb();
    }

    /** In "errors that are new", the verb is an embedded clause's, and does not count. */
    boolean hasSubjectAndVerb() {
        int end = start();
        while (end < words.size() && EMBEDDED_OPENINGS.lengthAt(words, end) == 0) {
            end++;
        }
        Clause main = new Clause(text, words.subList(0, end));
        return startsWith(PRONOUNS) || main.tellsWhatHappened() || (end > 1 && STATES.occurIn(words.subList(1, end)));
    }

    /** "We moved it" and "the docs moved to Vercel" do. In "the last failed deploy", the word is no verb. */
    boolean tellsWhatHappened() {
        for (int index = 1; index < words.size(); index++) {
            boolean standsAsVerb =
                    BEFORE_A_VERB.lengthAt(words, index - 1) > 0 || AFTER_A_VERB.lengthAt(words, index + 1) > 0;
            boolean tellsChange =
                    VERBS_OF_CHANGE.lengthAt(words, index) > 0 && BEFORE_AN_ADJECTIVE.lengthAt(words, index - 1) == 0;
            if (words.get(index).equals("been") || tellsChange || (isPast(words.get(index)) && standsAsVerb)) {
                return true;
            }
        }
        return false;
    }

    boolean setsValue() {
        return startsWith(SETTINGS) && words.stream().anyMatch(word -> Character.isDigit(word.charAt(0)));
    }

    static boolean isPast(String word) {
        return word.equals("was")
                || word.equals("were")
                || word.equals("had")
                || (word.endsWith("ed") && !word.endsWith("eed"));
    }

    /** Returns the index of the first word that is no filler. */
    private int start() {
        int index = 0;
        for (int length = FILLERS.lengthAt(words, 0); length > 0; length = FILLERS.lengthAt(words, index)) {
            index += length;
        }
        return index;
    }

    /** In a script without spaces, each character counts as a word. */
    private static List<String> wordsOf(String clause) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        for (int index = 0; index <= clause.length(); index++) {
            char character = index < clause.length() ? clause.charAt(index) : ' ';
            boolean letter = Character.isLetterOrDigit(character);
            if (letter) {
                word.append(Character.toLowerCase(character));
            }
            boolean ends = letter ? character >= FIRST_WITHOUT_SPACES : character != '\'' && character != '’';
            if (ends && !word.isEmpty()) {
                words.add(word.toString());
                word.setLength(0);
            }
        }
        return words;
    }
}
