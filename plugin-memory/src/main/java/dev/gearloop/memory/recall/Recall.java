package dev.gearloop.memory.recall;

import dev.gearloop.api.ContextItem;
import dev.gearloop.api.DeliveredItem;
import dev.gearloop.api.Session;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.search.Archive;
import dev.gearloop.memory.search.Conflicts;
import dev.gearloop.memory.settings.MemorySettings;
import dev.gearloop.memory.sync.SyncStatus;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.support.IoSupplier;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Gives a session its briefing, and each prompt the entries that bear on it. Only a correction is ever given twice. */
public final class Recall {
    // Sessions' records and memory_map show these keys, so they keep their spelling.
    private static final String BRIEFING_KEY = "card";
    private static final String RECALL_KEY = "recall";
    /** The host puts an empty line between two items. */
    private static final int SEPARATOR_LENGTH = 2;

    private final Workspaces workspaces;
    private final EntryRetriever retriever;
    private final Archive archive;
    private final PromptRecall prompts;
    private final PromptLog log;
    private final SyncStatus sync;
    private final MemorySettings settings;
    private final Clock clock;

    public Recall(
            Workspaces workspaces,
            EntryRetriever retriever,
            Archive archive,
            PromptRecall prompts,
            PromptLog log,
            SyncStatus sync,
            MemorySettings settings,
            Clock clock) {
        this.workspaces = workspaces;
        this.retriever = retriever;
        this.archive = archive;
        this.prompts = prompts;
        this.log = log;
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
        Instant start = clock.instant();
        // Started first, so that the prompt is embedded while the briefing is made.
        IoSupplier<List<List<Recalled>>> relevant = step.prompt().isEmpty()
                ? List::of
                : prompts.start(step.prompt().get(), access, step.session().id());
        retriever.refresh();
        GivenLines given = new GivenLines(step.session());
        Map<ContextItem, JsonNode> items = new LinkedHashMap<>();
        if (isBriefingDue(step.session())) {
            RecallBlock briefing = briefing(step.session(), access, given, limit);
            briefing.render()
                    .filter(text -> text.length() <= limit)
                    .ifPresent(text ->
                            items.put(new ContextItem(BRIEFING_KEY, text), GivenLines.toData(briefing.lines())));
            items.values().forEach(given::add);
        }
        int used =
                items.keySet().stream().mapToInt(item -> item.text().length()).sum();
        RecallBlock recall = new RecallBlock(Math.min(limit, step.budget() - used - SEPARATOR_LENGTH));
        for (List<RecallLine> group : news(relevant.get(), access, given)) {
            // The last line is what the others change. If that is new, they come again, so that it never stands alone.
            boolean isKnown = group.isEmpty() || given.contains(group.get(group.size() - 1));
            recall.offer(
                    isKnown
                            ? group.stream()
                                    .filter(line -> !given.contains(line))
                                    .toList()
                            : group);
        }
        recall.render()
                .ifPresent(text -> items.put(new ContextItem(RECALL_KEY, text), GivenLines.toData(recall.lines())));
        if (step.cause() == Step.Cause.PROMPT && settings.capture() && !access.confined() && !access.subagent()) {
            log.add(start, step.session().id(), access, step.prompt().orElse(""), GivenLines.reasonsIn(items.values()));
        }
        return result(items);
    }

    private RecallBlock briefing(Session session, Access access, GivenLines given, int limit) throws IOException {
        Optional<String> warning = access.confined() ? Optional.empty() : sync.warning();
        EntryFilter archived = archive.archived();
        return retriever.readWithoutRefresh(searcher -> {
            RecallBlock block = new RecallBlock(limit);
            warning.map(RecallLine::notice).ifPresent(block::offer);
            int omitted = new Briefing(searcher, access, session.id(), clock.getZone(), block).fill(archived);
            // A later briefing repeats nothing from an earlier one.
            block.removeIf(given::contains);
            if (briefings(session).findAny().isEmpty()) {
                block.mentionOmitted(omitted);
            }
            return block;
        });
    }

    /** Returns groups of lines: what became of the entries that were given, and what bears on the prompt. */
    private List<List<RecallLine>> news(List<List<Recalled>> relevant, Access access, GivenLines given)
            throws IOException {
        Set<String> known = new HashSet<>(given.entryIds());
        relevant.forEach(
                group -> group.forEach(recalled -> known.add(recalled.stored().id())));
        return retriever.readWithoutRefresh(searcher -> {
            List<List<RecallLine>> groups = new ArrayList<>();
            given.entryIds().stream()
                    .filter(searcher::isHidden)
                    .forEach(id -> groups.add(List.of(RecallLine.withdrawal(id))));
            for (String id : given.withdrawnIds()) {
                if (!searcher.isHidden(id)) {
                    groups.add(lines(searcher.newest(EntryFilter.id(id).and(access.defaultScope()), 1).stream()
                            .map(stored -> new Recalled(stored, "was withdrawn, and holds again"))
                            .toList()));
                }
            }
            relevant.forEach(group -> groups.add(lines(group)));
            Conflicts.involving(known, access, searcher).forEach(text -> groups.add(List.of(RecallLine.notice(text))));
            return groups;
        });
    }

    private List<RecallLine> lines(List<Recalled> group) {
        return group.stream()
                .map(recalled -> RecallLine.of(recalled, clock.getZone()))
                .toList();
    }

    private boolean isBriefingDue(Session session) {
        return briefings(session)
                .noneMatch(item ->
                        Duration.between(item.at(), clock.instant()).toMillis() < settings.injectionRefreshMs());
    }

    private static Stream<DeliveredItem> briefings(Session session) {
        return session.deliveredContext().stream().filter(item -> item.key().equals(BRIEFING_KEY));
    }

    private static StepResult result(Map<ContextItem, JsonNode> items) {
        StepResult result = StepResult.of(List.copyOf(items.keySet()));
        for (Map.Entry<ContextItem, JsonNode> item : items.entrySet()) {
            result = result.withData(item.getKey(), item.getValue());
        }
        return result;
    }
}
