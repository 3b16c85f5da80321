package dev.gearloop.memory.recall;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.ContextItem;
import dev.gearloop.api.DeliveredItem;
import dev.gearloop.api.Session;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.LuceneSearcher;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.search.Archive;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.working.WorkingMemory;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.search.Query;

/** Gives a session its card, and each prompt the entries that bear on it. Nothing is given twice. */
public record Recall(Memory memory) {
    private static final String CARD = "card";
    private static final int MAX_CARD_ENTRIES = 100;
    private static final int ACTIVITY_LENGTH = 160;
    private static final Pattern GIVEN_ID = Pattern.compile("(?m)^- \\[([\\w.-]+)] \\d");

    public StepResult onStep(Step step) throws IOException {
        int limit = Math.min(memory.settings().injectionMaxChars(), step.budget());
        if (step.cause() == Step.Cause.CONTINUATION || limit == 0) {
            return StepResult.none();
        }
        Access access = memory.workspaces().of(step.session());
        if (access.off()) {
            return StepResult.none();
        }
        List<DeliveredItem> delivered = step.session().deliveredContext();
        String given = delivered.stream().map(DeliveredItem::text).collect(joining("\n"));
        boolean cardIsDue = delivered.stream()
                .filter(item -> item.key().equals(CARD))
                .noneMatch(item -> Duration.between(item.at(), memory.now()).toMillis()
                        < memory.settings().injectionRefreshMs());
        Optional<String> warning = cardIsDue && !access.confined() ? syncWarning() : Optional.empty();
        Query filter = Fields.without(access.filter(null), new Archive(memory).archived());
        return StepResult.of(memory.index().read(view -> {
            List<ContextItem> items = new ArrayList<>();
            String card = cardIsDue
                    ? card(view, access, step.session(), given, warning, limit).orElse("")
                    : "";
            if (!card.isEmpty() && card.length() <= limit) {
                items.add(new ContextItem(CARD, card));
            }
            RecallBlock fence = new RecallBlock(Math.min(limit, step.budget() - card.length() - 2));
            withdrawn(view, given + card).forEach(fence::offer);
            List<StoredEntry> relevant = step.prompt().isEmpty()
                    ? List.of()
                    : new Relevance(view, access)
                            .bearingOn(
                                    step.prompt().get(),
                                    filter,
                                    step.session().id(),
                                    memory.context().clock());
            relevant.stream()
                    .map(Recall::line)
                    .filter(line -> !isIn(given + card, line))
                    .forEach(fence::offer);
            fence.close(0).ifPresent(text -> items.add(new ContextItem("recall", text)));
            return items;
        }));
    }

    /** Returns the card. A later one holds only what is new in it. */
    private static Optional<String> card(
            LuceneSearcher view, Access access, Session session, String given, Optional<String> warning, int limit)
            throws IOException {
        RecallBlock fence = new RecallBlock(limit);
        warning.ifPresent(fence::offer);
        WorkingMemory working = WorkingMemory.read(view, access, session.id());
        Query visible = view.current(access.filter(null));
        Query pinned = Fields.all(visible, Fields.Mark.PINNED.query());
        Query others = Fields.without(Fields.all(visible, Fields.Mark.CURATED.query()), Fields.Mark.PINNED.query());
        int omitted = working.goals().size() + view.count(pinned) + view.count(others);
        omitted -= offer(fence, working.goals()) + offer(fence, view.highest(pinned, Fields.USE, MAX_CARD_ENTRIES));
        for (StoredEntry said : working.activity()) {
            fence.offer(RecallBlock.line(
                    new StoredEntry(
                            said.entry()
                                    .saying(
                                            said.id(),
                                            Texts.shorten(said.entry().text(), ACTIVITY_LENGTH)),
                            said.location()),
                    label(said)));
        }
        omitted -= offer(fence, view.highest(others, Fields.USE, MAX_CARD_ENTRIES));
        fence.dropIf(line -> given.contains(line + "\n"));
        return fence.close(
                session.deliveredContext().stream().anyMatch(item -> item.key().equals(CARD)) ? 0 : omitted);
    }

    private static int offer(RecallBlock fence, List<StoredEntry> entries) {
        return entries.stream()
                .mapToInt(stored -> fence.offer(line(stored)) ? 1 : 0)
                .sum();
    }

    private static Stream<String> withdrawn(LuceneSearcher view, String given) {
        return GIVEN_ID.matcher(given)
                .results()
                .map(id -> id.group(1))
                .distinct()
                .filter(view::isHidden)
                .map(id -> "- [" + id + "] no longer holds: it was corrected or forgotten.")
                .filter(line -> !isIn(given, line));
    }

    private Optional<String> syncWarning() throws IOException {
        return Optional.ofNullable(
                        memory.settings().remote() == null
                                ? null
                                : new PassLog(memory.context()).latest().get("sync"))
                .map(PassLog.Run::failingSince)
                .filter(since -> Duration.between(since, memory.now()).toDays() >= 1)
                .map(since -> "Memory sync has been failing since " + LocalDate.ofInstant(since, ZoneOffset.UTC)
                        + "; memory_status says why.");
    }

    private static boolean isIn(String given, String line) {
        return given.contains(RecallBlock.safe(line) + "\n");
    }

    private static String line(StoredEntry stored) {
        return RecallBlock.line(stored, label(stored));
    }

    private static String label(StoredEntry stored) {
        return switch (stored.layer()) {
            case SEMANTIC -> "fact";
            case PROCEDURAL -> "procedure";
            case WORKING -> "goal";
            case EPISODIC -> Texts.oneLine(stored.entry().get(Entry.SPEAKER).orElse("someone"), 40) + " said";
        };
    }
}
