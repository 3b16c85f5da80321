package dev.gearloop.memory.retrieval;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what a question or a request takes for granted: "can you fix the link, now that the docs have moved?". */
final class Asides {
    /**
     * What one clause takes for granted.
     *
     * @param source the whole clause, with its conjunction
     * @param isNew whether that conjunction tells that it was not so before
     */
    record Aside(Clause source, Clause granted, boolean isNew) {}

    // In "is it true now that…", the two words do not belong together.
    private static final Pattern ALWAYS_GRANTS = Pattern.compile(
            "(?is)(\\b(?<!true |right |sure |know |confirm |check |verify )now that|\\bseeing as|\\bgiven that"
                    + "|\\b(?:bear|keep)(?:ing)? in mind|\\balthough|\\beven though)(?: that)?( .*)");
    private static final Pattern MAY_GRANT = Pattern.compile(
            "(?is)\\b(because(?! of)|bc|cos|since(?! when)|^considering|as(?! of| soon| long| though| you )|when)( .*)");

    private static final Phrases OPEN_POINTS = new Phrases(
            "or, dont know, do not know, to know, no idea, forgot, cant remember, dont remember, cant find");
    // These go on describing what is asked for.
    private static final Phrases WISHES = new Phrases("""
            it must, it has to, it needs to, they must, i need, i want, id like, we need, we want""");
    private static final Phrases PURPOSE = new Phrases("so that");

    private static final int WORDS_OF_A_SUBJECT = 3;

    private Asides() {}

    /** Takes a sentence's clauses from the first that asks or orders. */
    static List<Aside> in(List<Clause> clauses, boolean hasQuestionMark) {
        Clause opening = clauses.get(0);
        boolean givesReasons =
                (opening.isOrder() || opening.isRequest()) && !Guesses.followRequest(clauses, hasQuestionMark);
        boolean objects = opening.asksWhy();
        List<Aside> asides = new ArrayList<>();
        for (int index = 0; index < clauses.size(); index++) {
            Clause clause = clauses.get(index);
            if (index > 0 && givesReasons && clause.isStatement()) {
                asides.add(new Aside(clause, clause, false));
            } else {
                afterConjunction(clause, givesReasons, objects).ifPresent(asides::add);
            }
        }
        asides.removeIf(aside -> isUnsettled(aside.granted()));
        return asides;
    }

    private static Optional<Aside> afterConjunction(Clause clause, boolean givesReasons, boolean objects) {
        Matcher certain = ALWAYS_GRANTS.matcher(clause.text().strip());
        if (certain.find()) {
            boolean isNew = certain.group(1).equalsIgnoreCase("now that");
            return Optional.of(new Aside(clause, Clause.of(certain.group(2)), isNew));
        }
        Matcher joined = MAY_GRANT.matcher(clause.text().strip());
        if (!joined.find()) {
            return Optional.empty();
        }
        Clause rest = Clause.of(joined.group(2));
        boolean isGranted = switch (joined.group(1).toLowerCase(Locale.ROOT)) {
            // "Is it slow because we moved it?" only guesses.
            case "because", "bc", "cos" -> givesReasons && (clause.isRequest() || !clause.startsAsQuestion());
            // "Save it as a draft" gives no reason.
            case "as" -> givesReasons && rest.hasSubjectAndVerb() && !tellsHowOrWhile(rest);
            // "Since the last deploy" is only a time.
            case "since", "considering" -> rest.hasSubjectAndVerb();
            // "Why does it say 40 when we lowered it?" objects, but "…when it is cold?" does not.
            default -> objects && rest.tellsWhatHappened();
        };
        return isGranted ? Optional.of(new Aside(clause, rest, false)) : Optional.empty();
    }

    /** After "as", "I outlined above" and "I switch tabs" do. "I moved the backup" is a reason. */
    private static boolean tellsHowOrWhile(Clause clause) {
        return clause.words().indexOf("i") == 0 && !Wording.VERBS_OF_CHANGE.occurIn(clause.words());
    }

    private static boolean isUnsettled(Clause clause) {
        return Guesses.doubts(clause) || OPEN_POINTS.occurIn(clause.words()) || isWish(clause);
    }

    /** "The tone should be neutral" is one, but "we should always use UTC" goes beyond this request. */
    private static boolean isWish(Clause clause) {
        List<String> words = clause.words();
        int should = words.indexOf("should");
        return clause.startsWith(WISHES)
                || PURPOSE.lengthAt(words, 0) > 0
                || (should > 0
                        && should <= WORDS_OF_A_SUBJECT
                        && !words.get(should - 1).equals("we"));
    }
}
