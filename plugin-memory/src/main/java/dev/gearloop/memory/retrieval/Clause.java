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
    private static final Phrases FILLERS = new Phrases("""
            so, and, but, or, ok, okay, hey, hi, hiya, hello, morning, hm, hmm, oh, ah, um, ugh, btw, fyi, also, please, pls, wait,
            well, now, then, just, sorry, again, anyway, apparently, turns out, quick question, go ahead and, lets""");
    private static final Phrases QUESTION_WORDS = new Phrases("""
            what, whats, which, who, whos, whose, why, how, hows, where, wheres, whens, when is, when are, when do, when does,
            when did, when was, when can, when should, when will, any idea, any chance, anyone know, remind me, i forget, i wonder,
            i forgot, cant remember, i cant remember, i dont remember, not sure""");
    private static final Phrases RELATIVES = new Phrases("which is, which are, which was, which means");
    // No statement starts with these, whereas "was fixed in May" and "should work now" only lack their subject.
    private static final Phrases ASKING_AUXILIARIES = new Phrases("is, are, does");
    // An order with another verb may be meant to last, like "use pnpm here", so it counts as a statement.
    private static final Phrases ORDERS = new Phrases("""
            add, make, write, fix, run, rerun, show, rename, remove, delete, create, implement, refactor, explain, look, check,
            find, tell, give, list, print, open, read, try, revert, undo, tidy, clean, sort, summarize, summarise, translate,
            draft, generate, help, investigate, continue, go, move, change, switch, replace, bump, extract, split, rewrite,
            confirm, verify, ensure, see, double check, figure out, let me know, commit it, commit this, commit that, push it,
            update the, update this, i need you to, i want you to""");
    private static final Phrases REQUEST_OPENINGS = new Phrases("can you, could you, would you, will you, can u");
    private static final Phrases COURTESIES =
            new Phrases("see you, enjoy, hope, love, thank, appreciate, haha, lol, wow");
    private static final Phrases SPEAKER = new Phrases("i, ive, we, weve");
    private static final Phrases THOUGHTS = new Phrases("""
            think, thought, assume, assumed, believe, believed, guess, suspect, heard, hope, bet, imagine""");
    private static final Phrases WHY = new Phrases("why, how come");
    private static final Phrases SETTINGS = new Phrases("make, set");

    private static final Pattern DASH_OR_BRACKET = Pattern.compile("(?= - | \\(|[–—])");
    // Without their apostrophes, these would be taken for other words: "were", "well", "limits".
    private static final Pattern JOINED_VERB =
            Pattern.compile("(?i)['’](re|ll|d|s(?= (\\d|(a|an|the|on|in|at|not|now|been|gone)\\b)))(?!\\p{L})");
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
        return startsWithAuxiliary() && syntax().isInverted();
    }

    /** Returns whether, as the start of a sentence, it asks: "does Vite run before it". */
    boolean opensQuestion() {
        return (startsWith(ASKING_AUXILIARIES) && syntax().hasNounSecond()) || isRequest();
    }

    boolean isOrder() {
        return startsWith(ORDERS) && !syntax().startsWithCompoundSubject();
    }

    boolean isRequest() {
        return startsWith(REQUEST_OPENINGS);
    }

    /** "See you" and "enjoy your day" read as orders, but ask for nothing. */
    boolean asksForWork() {
        return (isRequest() || isOrder() || syntax().isImperative()) && !startsWith(COURTESIES);
    }

    boolean asksWhy() {
        return startsWith(WHY);
    }

    /** Returns whether one of some phrases comes first, fillers aside. */
    boolean startsWith(Phrases phrases) {
        return phrases.lengthAt(words, start()) > 0;
    }

    boolean startsAsQuestion() {
        return hasQuestionWord() || (startsWithAuxiliary() && !hasSubjectAndVerb());
    }

    boolean isStatement() {
        return !hasQuestionWord() && !isOrder() && hasSubjectAndVerb();
    }

    boolean hasSubjectAndVerb() {
        return syntax().hasSubjectAndVerb();
    }

    boolean tellsWhatHappened() {
        return syntax().tellsWhatHappened();
    }

    /** "We moved it", "I've added a lock". */
    boolean tellsOwnDeed() {
        return startsWith(SPEAKER) && tellsWhatHappened() && !tellsOwnThought();
    }

    /** In "I thought we moved it" and "I hope you enjoyed it", the past verb is not the speaker's deed. */
    boolean tellsOwnThought() {
        return startsWith(SPEAKER) && THOUGHTS.lengthAt(words, start() + 1) > 0;
    }

    boolean setsValue() {
        return startsWith(SETTINGS) && words.stream().anyMatch(word -> Character.isDigit(word.charAt(0)));
    }

    /** Returns its words after any fillers and "can you". */
    List<String> fromItsVerb() {
        int start = start();
        return words.subList(afterFillers(words, start + REQUEST_OPENINGS.lengthAt(words, start)), words.size());
    }

    Syntax syntax() {
        List<String> apart = wordsOf(JOINED_VERB.matcher(text).replaceAll(" is"));
        return new Syntax(apart.subList(afterFillers(apart, 0), apart.size()));
    }

    private boolean startsWithAuxiliary() {
        int start = start();
        return start < words.size() && WordClass.of(words.get(start)) == WordClass.AUXILIARY;
    }

    private int start() {
        return afterFillers(words, 0);
    }

    private static int afterFillers(List<String> words, int from) {
        int index = from;
        for (int length = FILLERS.lengthAt(words, index); length > 0; length = FILLERS.lengthAt(words, index)) {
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
