package dev.gearloop.memory.retrieval;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a text does, as far as its wording tells: ask, order, state a rule, announce a change or report a finding.
 * A question mark counts in any language; the phrases are English. Changing them means renaming the index's folder.
 */
public final class Wording {
    private static final List<String> REQUESTS = List.of("can you ", "could you ", "would you ", "will you ");
    private static final Phrases IDIOMS = new Phrases("never mind, you never know, as always");
    private static final Phrases RULES = new Phrases("""
            always, never, must, mustnt, prefer, prefers, preferred, preference, rule, policy, convention, decided, decision,
            agreed, we chose, from now on, going forward, in future, in the future, keep in mind, for the record,
            remember that, whenever, every time, has to, forbidden, not allowed""");
    private static final Phrases RULES_IN_FACTS =
            new Phrases("should, dont, do not, avoid, may not, have to, not allow, every new, each new, any new");
    private static final Phrases HINTS_OF_A_RULE =
            new Phrases("only, need, needs, required, requires, instead of, rather than, likes, dislikes, wants");
    private static final Phrases CHANGES = new Phrases("""
            no longer, any more, anymore, any longer, now, these days, nowadays, used to, instead, as of, since, going forward,
            cut, up to, down to, move, change, switch, replace, bump, deprecated, obsolete, outdated, out of date, stale, dead,
            gone, history, old, actually, correction, wrong, scrap, scratch, forget, ignore, nah, nope, no we, no no, no it,
            no its, no thats, its not, it isnt, thats not, was last""");
    static final Phrases VERBS_OF_CHANGE = new Phrases("""
            moved, switched, changed, migrated, replaced, renamed, swapped, dropped, retired, removed, stopped, ditched, took over,
            shifted, relocated, transferred, handed over, decommissioned, discontinued, phased out, superseded, abandoned,
            bumped, raised, lowered, increased, decreased, reduced, extended, shortened, doubled, halved, upgraded,
            downgraded, updated, reverted, rescheduled, postponed, cancelled, canceled, went to, went up, went down""");
    private static final Phrases FINDINGS = new Phrases("""
            cause, caused, causes, because, due to, culprit, reason, turned out, turns out, found, traced, comes from,
            come from, came from, fixed, the fix, resolved, solved, workaround, the problem, the bug, the issue""");

    private static final Phrases WORK = new Phrases("""
            i, ive, we, weve, added, changed, moved, removed, renamed, updated, implemented, wrote, rewrote, refactored, done,
            finished, pass, passes, fail, fails, failing, left, remain, remains, remaining, still, next, todo""");
    private static final Phrases AGREEMENTS = new Phrases("ok, okay");
    private static final Phrases CONTINUATIONS = new Phrases("and, but, or, also, what about, how about, same");
    private static final Phrases REFERENCES =
            new Phrases("it, its, that, this, those, these, there, they, them, their, one");
    private static final Phrases RETROSPECTS = new Phrases("""
            did we, did i, did you, were we, was i, have we, have i, we did, i did, we were, we worked, i worked, happened,
            was done, got done, what changed, whats changed, what has changed, recap, summarize, summarise""");

    private static final Set<String> PAST_AUXILIARIES = Set.of("was", "were", "had");
    private static final String CLAUSE_ENDS = ",;:.!?";
    private static final String FULL_WIDTH_ENDS = "\n。！？؟";
    private static final int LEAST_WORDS = 3;
    private static final int PAST_VERBS_OF_A_REPORT = 3;

    private final List<String> words = new ArrayList<>();
    private final List<String> statedWords = new ArrayList<>();
    private final List<String> undoubtedWords = new ArrayList<>();
    private final StringBuilder statements = new StringBuilder();
    private final List<Clause> allClauses = new ArrayList<>();
    private boolean asks;
    private boolean impliesChange;

    private Wording() {}

    public static Wording of(String text) {
        Wording wording = new Wording();
        List<Clause> clauses = new ArrayList<>();
        for (int start = 0, index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            boolean last = index + 1 == text.length();
            boolean fullWidth = FULL_WIDTH_ENDS.indexOf(character) >= 0;
            if (character == ' ' && index > start && startsRequest(text, index + 1)) {
                // People often leave out the comma before a request.
                clauses.add(Clause.of(text.substring(start, index + 1)));
                start = index + 1;
            } else if (last || fullWidth || (CLAUSE_ENDS.indexOf(character) >= 0 && text.charAt(index + 1) <= ' ')) {
                clauses.add(Clause.of(text.substring(start, index + 1)));
                start = index + 1;
                if (last || fullWidth || ",;:".indexOf(character) < 0) {
                    wording.addSentence(clauses, "?？؟".indexOf(character) >= 0);
                    clauses.clear();
                }
            }
        }
        return wording;
    }

    /** Returns the text without its questions and orders. */
    public String statements() {
        return statements.toString();
    }

    public boolean statesSomething() {
        return statedWords.size() >= LEAST_WORDS;
    }

    public boolean asks() {
        return asks;
    }

    /** Returns whether it asks for something to be done. */
    public boolean requests() {
        return allClauses.stream().anyMatch(Clause::asksForWork);
    }

    public boolean statesRule() {
        return RULES.occurIn(IDIOMS.removeFrom(undoubtedWords));
    }

    /** A fact was written down to last, so a ban in it is a rule too: "No sleeps in tests". */
    public boolean statesRuleAsFact() {
        return statesRule() || RULES_IN_FACTS.occurIn(undoubtedWords) || startsWithBan();
    }

    /** Such words also describe: "only loaders write there" is a rule, and "only large stores have one" is not. */
    public boolean hintsAtRule() {
        return HINTS_OF_A_RULE.occurIn(undoubtedWords);
    }

    /** An order can change something too: "switch the port to 9090". */
    public boolean announcesChange() {
        return impliesChange || CHANGES.occurIn(undoubtedWords) || VERBS_OF_CHANGE.occurIn(undoubtedWords);
    }

    /** What happened is told in the past tense, and general knowledge is not. */
    public boolean reportsFinding() {
        return FINDINGS.occurIn(statedWords)
                || statedWords.stream().filter(Wording::isPast).count() >= PAST_VERBS_OF_A_REPORT;
    }

    /** Returns whether it tells of something that was done or is left to do. */
    public boolean reportsWork() {
        return statesSomething() && (reportsFinding() || WORK.occurIn(statedWords));
    }

    /** Returns whether the speaker tells of something that they did. */
    public boolean tellsOwnDeed() {
        return allClauses.stream().anyMatch(Clause::tellsOwnDeed);
    }

    /** Returns whether it may need what was said just before: "and in production?", "who owns it?". */
    public boolean refersBack() {
        return words.size() <= LEAST_WORDS
                || CONTINUATIONS.lengthAt(words, 0) > 0
                || CONTINUATIONS.lengthAt(words, 1) > 0
                || REFERENCES.occurIn(words);
    }

    /** Returns whether it asks what went on. */
    public boolean looksBack() {
        return RETROSPECTS.occurIn(words);
    }

    /** A sentence states something up to the clause that starts to ask or order, and after that only in asides. */
    private void addSentence(List<Clause> clauses, boolean hasQuestionMark) {
        boolean continues =
                !words.isEmpty() && !hasQuestionMark && clauses.get(0).isRelative();
        allClauses.addAll(clauses);
        clauses.forEach(clause -> words.addAll(clause.words()));
        int firstQuestion = firstQuestion(clauses, continues, hasQuestionMark);
        if (asks
                && !hasQuestionMark
                && clauses.stream().allMatch(clause -> Guesses.startsWithHedge(clause) && !hasRule(clause))) {
            // "Is it 60? Just guessing."
            return;
        }
        asks |= firstQuestion < clauses.size();
        int firstRequest = firstQuestion;
        Set<Clause> stated = new HashSet<>();
        for (int index = 0; index < firstQuestion; index++) {
            Clause clause = clauses.get(index);
            undoubtedWords.addAll(clause.words());
            impliesChange |= clause.setsValue();
            if (clause.isOrder() && statedWords.size() < LEAST_WORDS) {
                firstRequest = Math.min(firstRequest, index);
            }
            if (index < firstRequest || hasRule(clause)) {
                addStatement(clause);
                stated.add(clause);
            }
        }
        if (firstRequest < clauses.size()) {
            addAsides(clauses.subList(firstRequest, clauses.size()), stated, hasQuestionMark);
        }
    }

    private void addAsides(List<Clause> request, Set<Clause> stated, boolean hasQuestionMark) {
        // Whoever asks why may tell of a change, but still only asks.
        boolean onlyAsks = request.get(0).asksWhy();
        List<Clause> parts = request.stream()
                .flatMap(clause -> stated.contains(clause) ? Stream.of(clause) : clause.splitAtDashes())
                .toList();
        for (Asides.Aside aside : Asides.in(parts, hasQuestionMark)) {
            undoubtedWords.addAll(aside.granted().words());
            impliesChange |= aside.isNew();
            if (!onlyAsks && !stated.contains(aside.source())) {
                addStatement(aside.granted());
            }
        }
    }

    /** "No customers are in Norway" has a verb, and only describes. */
    private boolean startsWithBan() {
        return words.size() > 1
                && words.get(0).equals("no")
                && !allClauses.get(0).hasSubjectAndVerb();
    }

    private static boolean isPast(String word) {
        return WordClass.of(word) == WordClass.PAST || PAST_AUXILIARIES.contains(word);
    }

    static boolean hasRule(Clause clause) {
        return RULES.occurIn(IDIOMS.removeFrom(clause.words()));
    }

    private void addStatement(Clause clause) {
        statedWords.addAll(clause.words());
        statements.append(clause.text());
    }

    /** Returns the index of the clause that starts to ask or, if none does, the number of clauses. */
    private static int firstQuestion(List<Clause> clauses, boolean continues, boolean hasQuestionMark) {
        int wordsBefore = 0;
        for (int index = 0; index < clauses.size(); index++) {
            Clause clause = clauses.get(index);
            // "…, which is slow" asks nothing.
            boolean opens = (hasQuestionMark || wordsBefore < LEAST_WORDS) && !(continues && index == 0);
            if ((opens && clause.hasQuestionWord()) || clause.isInverted() || (index == 0 && clause.opensQuestion())) {
                return Guesses.precede(clause, clauses.subList(0, index), hasQuestionMark) ? 0 : index;
            }
            wordsBefore += clause.words().size();
        }
        if (!hasQuestionMark) {
            return clauses.size();
        }
        // In "billing moved, update the docs?" and "billing moved, ok?", only the end asks.
        Clause last = clauses.get(clauses.size() - 1);
        boolean asksAlone = (last.isOrder() && !Guesses.asksForCheck(last)) || AGREEMENTS.isAllOf(last.words());
        return asksAlone && !Guesses.isCondition(clauses.get(0)) ? clauses.size() - 1 : 0;
    }

    private static boolean startsRequest(String text, int index) {
        for (String request : REQUESTS) {
            if (text.startsWith(request, index)) {
                return true;
            }
        }
        return false;
    }
}
