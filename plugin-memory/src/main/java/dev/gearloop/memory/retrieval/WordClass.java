package dev.gearloop.memory.retrieval;

import java.util.HashMap;
import java.util.Map;

/**
 * The part of speech of an English word, as far as its spelling tells. English gains no new function words, so those are
 * listed. Any other word is known only by its ending.
 */
enum WordClass {
    DETERMINER("""
            the a an my our your his her their this these those every each all any some both another no half"""),
    /** Some have lost the apostrophe of a verb that is joined to them. */
    SUBJECT_PRONOUN("""
            i we you he she it they there ours mine yours theirs nobody somebody everybody someone everyone anyone nothing
            something everything anything im ive weve youre youve hes shes its theyre theyve thats theres"""),
    OBJECT_PRONOUN("me us him them ones"),
    AUXILIARY("""
            am is are was were been has have had do does did can could will would shall should must isnt arent wasnt werent
            hasnt havent hadnt dont doesnt didnt cant cannot couldnt wont wouldnt shouldnt"""),
    PREPOSITION("""
            to from on in at for of by with without into onto over under behind through via per as about across around
            between against like including except up down out off back away"""),
    /** What starts a clause inside another. */
    SUBORDINATOR("""
            that which who whose what where when why how if whether unless once until till after before while because
            since whichever whatever"""),
    CONJUNCTION("and or but nor"),
    ADVERB("""
            now still only just also always never already longer not finally currently recently actually usually really
            today tomorrow yesterday"""),
    NUMBER("one two three four five six seven eight nine ten twelve twenty hundred"),
    /** A verb's past tense or participle: one of these, or a word that ends in -ed. */
    PAST("""
            became began bought broke broken brought built came chose done drew fell felt found gave gone got grew held kept knew
            left lost made meant met paid ran rose said sat saw sent shut sold spent stood taken thought threw told took went won
            written wrote"""),
    /** A plural, or a verb after "it". */
    ENDS_IN_S(""),
    OTHER("");

    private static final Map<String, WordClass> LISTED = new HashMap<>();

    static {
        for (WordClass wordClass : values()) {
            for (String word : wordClass.words.split("\\s+", -1)) {
                LISTED.putIfAbsent(word, wordClass);
            }
        }
    }

    private final String words;

    WordClass(String words) {
        this.words = words;
    }

    /** Takes a word in lower case and without apostrophes. */
    static WordClass of(String word) {
        WordClass listed = LISTED.get(word);
        if (listed != null) {
            return listed;
        }
        if (Character.isDigit(word.charAt(0))) {
            return NUMBER;
        }
        if (word.endsWith("ed") && (!word.endsWith("eed") || word.equals("agreed")) && word.length() > "red".length()) {
            return PAST;
        }
        return word.endsWith("s") && !word.endsWith("ss") && !word.endsWith("us") ? ENDS_IN_S : OTHER;
    }

    boolean mayBeNoun() {
        return this == OTHER || this == ENDS_IN_S || this == NUMBER;
    }
}
