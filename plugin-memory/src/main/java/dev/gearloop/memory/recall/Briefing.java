package dev.gearloop.memory.recall;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.Wording;
import dev.gearloop.memory.search.LaterChanges;
import dev.gearloop.memory.search.StaleEpisodeFilter;
import dev.gearloop.memory.working.LastReport;
import dev.gearloop.memory.working.WorkingMemory;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a session starts with: the goal, pinned entries, where the work stopped, standing rules, and other facts. */
final class Briefing {
    private static final int MAX_ENTRIES = 60;
    private static final int MAX_RULES_SAID = 8;
    private static final int EPISODE_LENGTH = 160;
    // A longer message is a task that happens to have a word like "never" in it.
    private static final int LONGEST_RULE_SAID = 300;

    private final EntrySearcher searcher;
    private final Access access;
    private final String sessionId;
    private final ZoneId zone;
    private final RecallBlock block;
    private final List<Set<String>> termsShown = new ArrayList<>();
    private final Set<String> counted = new HashSet<>();

    Briefing(EntrySearcher searcher, Access access, String sessionId, ZoneId zone, RecallBlock block) {
        this.searcher = searcher;
        this.access = access;
        this.sessionId = sessionId;
        this.zone = zone;
        this.block = block;
    }

    /** Fills the block, and returns how many goals, facts and procedures are not in it. */
    int fill(EntryFilter archived) throws IOException {
        WorkingMemory working = WorkingMemory.readFor(sessionId, searcher, access);
        EntryFilter visible = access.defaultScope().current();
        EntryFilter pinned = visible.and(EntryFilter.Flag.PINNED);
        EntryFilter facts = visible.and(EntryFilter.Flag.CURATED).except(EntryFilter.Flag.PINNED);
        LaterChanges changes = new LaterChanges(searcher, visible);

        working.goals().forEach(goal -> block.offer(line(goal, "is the goal")));
        for (StoredEntry stored : searcher.mostUseful(pinned, MAX_ENTRIES)) {
            offer(stored, "is pinned", changes);
        }
        for (StoredEntry said : whereWorkStopped(working.activity())) {
            Recalled recalled = new Recalled(said, "tells where the work stopped");
            String text = Texts.shorten(said.entry().text(), EPISODE_LENGTH);
            if (block.offer(RecallLine.of(recalled, text, zone))) {
                termsShown.add(new HashSet<>(searcher.analyzer().terms(text)));
            }
        }
        for (StoredEntry stored : rulesSaid(visible.except(archived))) {
            offerUnlessRepeat(stored, "states a rule or a preference", changes);
        }
        for (StoredEntry stored : searcher.mostUseful(facts, MAX_ENTRIES)) {
            boolean isRule = block.mayFit(stored.entry().text())
                    && Wording.of(stored.entry().text()).statesRuleAsFact();
            offerUnlessRepeat(
                    stored,
                    isRule ? "states a rule, a preference or a decision" : "is among the newest facts",
                    changes);
        }
        Set<String> shown =
                block.lines().stream().flatMap(line -> line.entryId().stream()).collect(toSet());
        return working.goals().size()
                + searcher.count(pinned)
                + searcher.count(facts)
                - (int) counted.stream().filter(shown::contains).count();
    }

    /** Returns the user's last messages, after the assistant's last report since. */
    private List<StoredEntry> whereWorkStopped(List<StoredEntry> activity) throws IOException {
        List<StoredEntry> said = new ArrayList<>(activity);
        if (!activity.isEmpty()) {
            LastReport.since(activity.get(0).entry(), searcher, access).ifPresent(report -> said.add(0, report));
        }
        return said;
    }

    /** Without a model to learn them, rules are only in what the user said. */
    private List<StoredEntry> rulesSaid(EntryFilter visible) throws IOException {
        EntryFilter said = EntryFilter.Flag.RULE
                .and(EntryFilter.layer(Layer.EPISODIC))
                .and(visible)
                .except(EntryFilter.session(sessionId));
        StaleEpisodeFilter stale = new StaleEpisodeFilter(searcher, access);
        List<StoredEntry> rules = new ArrayList<>();
        for (StoredEntry stored : searcher.mostUseful(said, MAX_ENTRIES)) {
            if (rules.size() < MAX_RULES_SAID
                    && stored.entry().text().length() <= LONGEST_RULE_SAID
                    && searcher.analyzer().keywords(stored.entry().text()).size() > 1
                    && !stale.isStale(stored)) {
                rules.add(stored);
            }
        }
        return rules;
    }

    private void offerUnlessRepeat(StoredEntry stored, String why, LaterChanges changes) throws IOException {
        if (block.mayFit(stored.entry().text()) && !isShown(stored)) {
            Set<String> terms =
                    new HashSet<>(searcher.analyzer().terms(stored.entry().text()));
            if (termsShown.stream().noneMatch(other -> !terms.isEmpty() && other.containsAll(terms))
                    && offer(stored, why, changes)) {
                termsShown.add(terms);
            }
        }
    }

    private boolean offer(StoredEntry stored, String why, LaterChanges changes) throws IOException {
        List<RecallLine> group = new ArrayList<>();
        for (StoredEntry change : changes.announced(stored)) {
            group.add(line(change, "is later than " + stored.id() + ", and seems to change it"));
        }
        group.add(line(stored, why));
        return block.offer(group);
    }

    private boolean isShown(StoredEntry stored) {
        return block.lines().stream().anyMatch(line -> line.entryId().equals(Optional.of(stored.id())));
    }

    private RecallLine line(StoredEntry stored, String why) {
        if (stored.layer() != Layer.EPISODIC || stored.entry().has(Entry.PINNED)) {
            counted.add(stored.id());
        }
        return RecallLine.of(new Recalled(stored, why), zone);
    }
}
