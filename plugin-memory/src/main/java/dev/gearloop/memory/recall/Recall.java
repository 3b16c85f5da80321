package dev.gearloop.memory.recall;

import dev.gearloop.api.ContextItem;
import dev.gearloop.api.DeliveredItem;
import dev.gearloop.api.Session;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.search.Archive;
import dev.gearloop.memory.search.Conflicts;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.memory.sync.SyncStatus;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Workspaces;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Gives a session its briefing, and each prompt the entries that bear on it. No line is given twice. */
public final class Recall {
    // Sessions' records and memory_map show these keys, so they keep their spelling.
    private static final String BRIEFING_KEY = "card";
    private static final String RECALL_KEY = "recall";

    /** The host puts an empty line between two items. */
    private static final int SEPARATOR_LENGTH = 2;

    private final Workspaces workspaces;
    private final EntryRetriever retriever;
    private final Archive archive;
    private final SyncStatus sync;
    private final MemorySettings settings;
    private final Clock clock;

    public Recall(
            Workspaces workspaces,
            EntryRetriever retriever,
            Archive archive,
            SyncStatus sync,
            MemorySettings settings,
            Clock clock) {
        this.workspaces = workspaces;
        this.retriever = retriever;
        this.archive = archive;
        this.sync = sync;
        this.settings = settings;
        this.clock = clock;
    }

    public StepResult onStep(Step step) throws IOException {
        int limit = Math.min(settings.injectionMaxChars(), step.budget());
        if (step.cause() == Step.Cause.CONTINUATION || limit == 0) {
            return StepResult.none();
        }
        Access access = workspaces.of(step.session());
        if (access.off()) {
            return StepResult.none();
        }
        boolean briefingIsDue = isBriefingDue(step.session());
        Optional<String> warning = briefingIsDue && !access.confined() ? sync.warning() : Optional.empty();
        EntryFilter searched = access.defaultScope().except(archive.archived());

        return retriever.read(searcher -> {
            GivenLines given = new GivenLines(step.session());
            Map<ContextItem, JsonNode> items = new LinkedHashMap<>();
            if (briefingIsDue) {
                RecallBlock briefing = new RecallBlock(limit);
                warning.map(RecallLine::notice).ifPresent(briefing::offer);
                int omitted = new Briefing(searcher, access, step.session().id(), clock.getZone()).fill(briefing);
                // A later briefing repeats nothing from an earlier one.
                briefing.removeIf(given::contains);
                if (briefings(step.session()).findAny().isEmpty()) {
                    briefing.mentionOmitted(omitted);
                }
                briefing.render()
                        .filter(text -> text.length() <= limit)
                        .ifPresent(text ->
                                items.put(new ContextItem(BRIEFING_KEY, text), GivenLines.toData(briefing.lines())));
                items.values().forEach(given::add);
            }

            int used = items.keySet().stream()
                    .mapToInt(item -> item.text().length())
                    .sum();
            RecallBlock recall = new RecallBlock(Math.min(limit, step.budget() - used - SEPARATOR_LENGTH));
            Stream<RecallLine> withdrawals =
                    given.entryIds().stream().filter(searcher::isHidden).map(RecallLine::withdrawal);
            List<StoredEntry> relevant = relevant(searcher, access, step, searched);
            Set<String> known = new HashSet<>(given.entryIds());
            relevant.forEach(stored -> known.add(stored.id()));
            Stream<RecallLine> conflicts =
                    Conflicts.involving(known, access, searcher).stream().map(RecallLine::notice);
            Stream.of(withdrawals, relevant.stream().map(stored -> RecallLine.of(stored, clock.getZone())), conflicts)
                    .flatMap(lines -> lines)
                    .filter(line -> !given.contains(line))
                    .forEach(recall::offer);
            recall.render()
                    .ifPresent(text -> items.put(new ContextItem(RECALL_KEY, text), GivenLines.toData(recall.lines())));
            return result(items);
        });
    }

    private boolean isBriefingDue(Session session) {
        return briefings(session)
                .noneMatch(item ->
                        Duration.between(item.at(), clock.instant()).toMillis() < settings.injectionRefreshMs());
    }

    private static Stream<DeliveredItem> briefings(Session session) {
        return session.deliveredContext().stream().filter(item -> item.key().equals(BRIEFING_KEY));
    }

    private static List<StoredEntry> relevant(EntrySearcher searcher, Access access, Step step, EntryFilter filter)
            throws IOException {
        if (step.prompt().isEmpty()) {
            return List.of();
        }
        return new Relevance(searcher, access)
                .bearingOn(step.prompt().get(), filter, step.session().id());
    }

    private static StepResult result(Map<ContextItem, JsonNode> items) {
        StepResult result = StepResult.of(List.copyOf(items.keySet()));
        for (Map.Entry<ContextItem, JsonNode> item : items.entrySet()) {
            result = result.withData(item.getKey(), item.getValue());
        }
        return result;
    }
}
