package dev.gearloop.memory.search;

import static java.util.stream.Collectors.joining;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryQuery;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.Wording;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the later statements that change an entry, where nobody said that one supersedes the other. */
public final class LaterChanges {
    private static final int CANDIDATES = 6;
    private static final int MAX_TERMS = 10;
    private static final int MAX_CHANGES = 2;
    // To find a statement's closest rival takes a scan of the vectors. Where that is too dear, a close one is assumed.
    private static final int MAX_SCANS = 8;
    private static final int RIVALS = 5;
    private static final double ASSUMED_RIVAL = 0.6;
    private static final double LEAST_RIVAL = 0.25;
    private static final double REPEAT = 0.75;

    private static final Pattern JOURNAL = Pattern.compile("\\d{4}\\D?\\d\\d\\D?\\d\\d");

    private static final Pattern THING = Pattern.compile("(?i)(?<=\\b(the|our) )\\S+");
    private static final EntryFilter STATEMENTS = EntryFilter.everything()
            .except(EntryFilter.Flag.ASKS)
            .except(EntryFilter.Flag.ASSISTANT.except(EntryFilter.Flag.CURATED));
    private static final Comparator<StoredEntry> NEWEST_FIRST =
            Comparator.comparing((StoredEntry stored) -> stored.entry().at()).reversed();

    private record Candidate(StoredEntry stored, ChangeScore score) {}

    private final EntrySearcher searcher;
    private final EntryFilter filter;
    private int scans;

    /** {@code filter} selects the entries that may be given. */
    public LaterChanges(EntrySearcher searcher, EntryFilter filter) {
        this.searcher = searcher;
        this.filter = filter;
    }

    /** Returns the changes that announce themselves, the newest first. It is quick enough to ask for many entries. */
    public List<StoredEntry> announced(StoredEntry entry) throws IOException {
        return withTheirChanges(announcedChangesOf(entry));
    }

    /**
     * Returns the changes in whatever words they were said, the newest first.
     *
     * @param subject the entry's terms that were asked about
     * @param related entries that may be on that subject
     */
    public List<StoredEntry> all(StoredEntry old, Set<String> subject, List<StoredEntry> related) throws IOException {
        Map<StoredEntry, Double> shares = announcementsSince(old);
        related.stream()
                .filter(other -> isLater(other, old))
                .forEach(other -> shares.putIfAbsent(other, share(old, other)));
        List<StoredEntry> changes = new ArrayList<>();
        for (Candidate later : likeliestFirst(old, shares)) {
            if (changes.size() < MAX_CHANGES
                    && later.score().margin(LEAST_RIVAL) >= 0
                    && mayChange(later.stored(), old, subject)
                    && later.score().margin(rivalOf(later.stored(), old)) >= 0) {
                changes.add(later.stored());
            }
        }
        return withTheirChanges(changes);
    }

    private List<StoredEntry> announcedChangesOf(StoredEntry old) throws IOException {
        return likeliestFirst(old, announcementsSince(old)).stream()
                .filter(later -> later.score().margin(ASSUMED_RIVAL) >= 0)
                .map(Candidate::stored)
                .limit(MAX_CHANGES)
                .toList();
    }

    private List<StoredEntry> withTheirChanges(List<StoredEntry> changes) throws IOException {
        Set<StoredEntry> found = new LinkedHashSet<>(changes);
        for (StoredEntry change : changes) {
            found.addAll(announcedChangesOf(change));
        }
        return found.stream().sorted(NEWEST_FIRST).toList();
    }

    private boolean mayChange(StoredEntry later, StoredEntry old, Set<String> subject) {
        Wording wording = Wording.of(later.entry().body());
        boolean states = later.layer().isCurated()
                || (wording.statesSomething() && !later.entry().isByAssistant());
        return wording.announcesChange() || (states && !isSibling(later, old, subject));
    }

    /** Two entries that read alike but differ in a word of the subject are about two things. */
    private boolean isSibling(StoredEntry later, StoredEntry old, Set<String> subject) {
        Set<String> before = Set.copyOf(searcher.analyzer().terms(old.entry().text()));
        Set<String> after = Set.copyOf(searcher.analyzer().terms(later.entry().text()));
        long shared = before.stream().filter(after::contains).count();
        int longer = Math.max(before.size(), after.size());
        if (2 * shared > longer) {
            return !after.containsAll(subject);
        }
        // Facts that are less alike must differ in a thing, as "the X service" and "the Y service" do, and not in a
        // verb.
        String things = THING.matcher(old.entry().text())
                .results()
                .map(MatchResult::group)
                .collect(joining(" "));
        return later.layer().isCurated()
                && 3 * shared > longer
                && searcher.analyzer().terms(things).stream()
                        .anyMatch(term -> subject.contains(term) && !after.contains(term));
    }

    /** Returns how close a statement is to the closest one before it, but for an entry and its repeats. */
    private double rivalOf(StoredEntry later, StoredEntry old) throws IOException {
        if (scans++ >= MAX_SCANS
                || searcher.closeness(old.entry(), later.entry()).isEmpty()) {
            return ASSUMED_RIVAL;
        }
        EntryFilter before = new EntryFilter.Between(
                Instant.ofEpochMilli(Long.MIN_VALUE), later.entry().at().minusMillis(1));
        double closest = LEAST_RIVAL;
        for (StoredEntry rival :
                searcher.nearest(later.entry(), STATEMENTS.and(before).and(filter), RIVALS)) {
            if (searcher.closeness(rival.entry(), old.entry()).orElse(0) < REPEAT) {
                closest = Math.max(
                        closest,
                        searcher.closeness(rival.entry(), later.entry()).orElse(0));
            }
        }
        return closest;
    }

    /** Returns the later entries that announce a change and have most of an entry's words, each with its share of them. */
    private Map<StoredEntry, Double> announcementsSince(StoredEntry old) throws IOException {
        Map<StoredEntry, Double> shares = new LinkedHashMap<>();
        if (searcher.exists(EntryFilter.Flag.CHANGE)) {
            String text = old.entry().text();
            EntryQuery query = EntryQuery.of(text, CANDIDATES)
                    .usingOnly(searcher.analyzer().keywords(text), MAX_TERMS);
            EntryFilter since = EntryFilter.since(old.entry().at());
            searcher.matches(query, EntryFilter.Flag.CHANGE.and(since).and(filter)).stream()
                    .filter(hit -> isLater(hit.stored(), old))
                    .forEach(hit -> shares.put(hit.stored(), hit.words().shareOfAll()));
        }
        return shares;
    }

    private List<Candidate> likeliestFirst(StoredEntry old, Map<StoredEntry, Double> shares) throws IOException {
        List<Candidate> candidates = new ArrayList<>();
        for (Map.Entry<StoredEntry, Double> later : shares.entrySet()) {
            candidates.add(
                    new Candidate(later.getKey(), ChangeScore.of(old, later.getKey(), later.getValue(), searcher)));
        }
        candidates.sort(Comparator.comparingDouble(later -> -later.score().margin(ASSUMED_RIVAL)));
        return candidates;
    }

    private double share(StoredEntry old, StoredEntry other) {
        Set<String> keywords = searcher.analyzer().keywords(old.entry().text());
        Set<String> theirs = searcher.analyzer().keywords(other.entry().text());
        // One word in common is never a whole match.
        return keywords.stream().filter(theirs::contains).count() / (double) Math.max(2, keywords.size());
    }

    /** A turn's messages have one time, and a reply changes nothing of what it answers. */
    private static boolean isLater(StoredEntry other, StoredEntry old) {
        if (areOnOtherSubjects(other.entry(), old.entry())) {
            return false;
        }
        int order = other.entry().at().compareTo(old.entry().at());
        return order > 0
                || (order == 0 && other.entry().isByUser() && old.layer().isCurated());
    }

    /** Two notes that read alike are about two things. Only a journal tells of changes to anything. */
    private static boolean areOnOtherSubjects(Entry later, Entry old) {
        return later.has(Entry.NOTE)
                && old.has(Entry.NOTE)
                && !later.get(Entry.NOTE).equals(old.get(Entry.NOTE))
                && !JOURNAL.matcher(later.get(Entry.SOURCE).orElse("")).find();
    }
}
