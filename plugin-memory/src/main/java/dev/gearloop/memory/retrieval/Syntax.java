package dev.gearloop.memory.retrieval;

import static dev.gearloop.memory.retrieval.WordClass.ADVERB;
import static dev.gearloop.memory.retrieval.WordClass.AUXILIARY;
import static dev.gearloop.memory.retrieval.WordClass.CONJUNCTION;
import static dev.gearloop.memory.retrieval.WordClass.DETERMINER;
import static dev.gearloop.memory.retrieval.WordClass.ENDS_IN_S;
import static dev.gearloop.memory.retrieval.WordClass.NUMBER;
import static dev.gearloop.memory.retrieval.WordClass.OBJECT_PRONOUN;
import static dev.gearloop.memory.retrieval.WordClass.OTHER;
import static dev.gearloop.memory.retrieval.WordClass.PAST;
import static dev.gearloop.memory.retrieval.WordClass.PREPOSITION;
import static dev.gearloop.memory.retrieval.WordClass.SUBJECT_PRONOUN;
import static dev.gearloop.memory.retrieval.WordClass.SUBORDINATOR;

import java.util.List;
import java.util.Set;

/** Finds a clause's verb by the classes of the words around it. */
final class Syntax {
    private static final Set<WordClass> STARTS_COMPLEMENT =
            Set.of(DETERMINER, OBJECT_PRONOUN, PREPOSITION, NUMBER, ADVERB);
    private static final Set<String> ALSO_OBJECTS = Set.of("it", "that", "everything", "anything", "something");
    private static final Set<String> NEVER_ASK = Set.of("been", "had", "dont");
    // After an auxiliary these are its object: "did some digging", "does nothing".
    private static final Set<String> AMOUNTS = Set.of(
            "all", "some", "every", "each", "both", "another", "no", "half", "nothing", "something", "everything");
    // These go on describing what is asked for, whereas "in staging" and "as of Monday" can open a statement.
    private static final Set<String> ADD_DETAIL = Set.of("with", "without", "including", "except", "like", "to", "for");
    // After "unit tests", these are far likelier to go on describing a noun than to follow a verb.
    private static final Set<String> AFTER_A_NOUN = Set.of("of", "for", "by", "per");
    private static final Set<String> BEFORE_AN_ADJECTIVE = Set.of("last", "first", "newly", "get", "be");
    private static final Set<String> PERFECTS = Set.of("has", "have", "had");
    // Only their meaning tells "list view runs on React" from "add unit tests to React".
    private static final Set<String> VERBS_OF_STATE =
            Set.of("live", "lives", "runs", "go", "goes", "uses", "takes", "needs");

    private final List<String> words;
    private final List<WordClass> classes;

    /** Takes the words from the first that is no filler. */
    Syntax(List<String> words) {
        this.words = words;
        classes = words.stream().map(WordClass::of).toList();
    }

    /** A bare word that is followed by an object is a verb: "squash the commits", "tag it". */
    boolean isImperative() {
        return is(0, OTHER) && startsObject(1);
    }

    /** Returns whether an auxiliary comes before a pronoun or an article: "is it", "does the". */
    boolean isInverted() {
        return is(0, AUXILIARY)
                && !NEVER_ASK.contains(words.get(0))
                && startsSubject(1)
                && !AMOUNTS.contains(words.get(1));
    }

    /** "Is staging on port 9090" does. "Is broken again" does not, and neither does a language that only starts alike. */
    boolean hasNounSecond() {
        return mayBeNoun(1)
                && !words.get(1).equals("work")
                && classes.stream().skip(2).anyMatch(wordClass -> !wordClass.mayBeNoun() && wordClass != ADVERB);
    }

    /** Returns whether it is only an auxiliary and a pronoun: "isn't it", "did we not". */
    boolean isTag() {
        return isInverted() && (words.size() == 2 || (words.size() == 3 && is(2, ADVERB)));
    }

    /** In "errors that are new", the verb is an embedded clause's, and does not count. */
    boolean hasSubjectAndVerb() {
        // In "moved them to Vercel", the speaker is understood.
        if (is(0, SUBJECT_PRONOUN) || (is(0, PAST) && startsObject(1))) {
            return words.size() > 1;
        }
        if (isImperative() || !mayOpenStatement()) {
            return false;
        }
        for (int index = 1; index < words.size() && !is(index, SUBORDINATOR); index++) {
            if (is(index, AUXILIARY) ? !words.get(index - 1).equals("to") : isMainVerb(index)) {
                return true;
            }
        }
        return false;
    }

    /** "We moved it" and "the docs moved to Vercel" do. In "the last failed deploy", the word is no verb. */
    boolean tellsWhatHappened() {
        for (int index = 1; index < words.size(); index++) {
            if (words.get(index).equals("been") || (is(index, PAST) && isMainVerb(index))) {
                return true;
            }
        }
        return false;
    }

    /** In "list prices are in cents", the first word is no verb: only nouns lie between it and the real one. */
    boolean startsWithCompoundSubject() {
        int index = 1;
        while ((mayBeNoun(index) || is(index, ADVERB))
                && !words.get(index).equals("sure")
                && !VERBS_OF_STATE.contains(words.get(index))) {
            index++;
        }
        return is(index, AUXILIARY) || (index < words.size() && VERBS_OF_STATE.contains(words.get(index)));
    }

    private boolean mayOpenStatement() {
        return startsSubject(0)
                || mayBeNoun(0)
                || is(0, ADVERB)
                || (is(0, PAST) && mayBeNoun(1))
                || (is(0, PREPOSITION) && !ADD_DETAIL.contains(words.get(0)));
    }

    private boolean isMainVerb(int index) {
        if (is(index, ADVERB)) {
            return false;
        }
        int subject = index - 1;
        while (subject > 0 && (is(subject, ADVERB) || PERFECTS.contains(words.get(subject)))) {
            subject--;
        }
        if (is(subject, SUBJECT_PRONOUN) || (subject == 0 && startsSubject(0) && is(index + 1, DETERMINER))) {
            return is(index, PAST) || subject == 0 || !ALSO_OBJECTS.contains(words.get(subject));
        }
        if (!mayBeNoun(subject) || BEFORE_AN_ADJECTIVE.contains(words.get(subject))) {
            return false;
        }
        boolean hasComplement = index + 1 < words.size() && !is(index + 1, CONJUNCTION);
        boolean followsAdverb = subject < index - 1;
        return switch (classes.get(index)) {
            // "The migration finished" is a sentence, and "keys sorted" is not.
            case PAST -> hasComplement || followsAdverb || is(0, DETERMINER);
            case ENDS_IN_S -> followsAdverb || (hasComplement && !AFTER_A_NOUN.contains(words.get(index + 1)));
            case OTHER ->
                is(subject, ENDS_IN_S)
                        && !words.get(index).endsWith("ing")
                        && hasComplement
                        && (followsAdverb || STARTS_COMPLEMENT.contains(classes.get(index + 1)));
            default -> false;
        };
    }

    private boolean startsSubject(int index) {
        return is(index, SUBJECT_PRONOUN)
                || is(index, DETERMINER)
                || (is(index, SUBORDINATOR) && words.get(index).equals("that"));
    }

    private boolean startsObject(int index) {
        return is(index, DETERMINER)
                || is(index, OBJECT_PRONOUN)
                || (index < words.size() && ALSO_OBJECTS.contains(words.get(index)));
    }

    private boolean mayBeNoun(int index) {
        return index < words.size() && classes.get(index).mayBeNoun();
    }

    private boolean is(int index, WordClass wordClass) {
        return index < words.size() && classes.get(index) == wordClass;
    }
}
