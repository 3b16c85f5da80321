package dev.gearloop.memory.panel;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Card;
import dev.gearloop.api.CardField;
import dev.gearloop.api.CardItem;
import dev.gearloop.memory.browse.Listed;
import dev.gearloop.memory.browse.RecallReview;
import dev.gearloop.memory.entry.EntrySource;
import dev.gearloop.memory.recall.PromptLog;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.WorkspaceDirectory;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What a prompt would be given, and what the latest prompts were. */
public final class RecallPage {
    private static final int MAX_LINE = 200;

    private final RecallReview review;
    private final WorkspaceDirectory directory;

    public RecallPage(RecallReview review, WorkspaceDirectory directory) {
        this.review = review;
        this.directory = directory;
    }

    Card card(Access access, PanelInput input, EntryItems items) throws IOException {
        String prompt = requireNonNullElse(input.prompt(), "");
        Access there = directory.asSeenFrom(access, requireNonNullElse(input.workspace(), ""));
        List<CardField.Choice> workspaces = items.workspaces().entrySet().stream()
                .map(workspace -> new CardField.Choice(workspace.getKey(), "In " + workspace.getValue()))
                .toList();
        Card card = input.card()
                .filter(CardField.search("prompt", "What would be recalled for this prompt?")
                        .value(prompt))
                .filter(CardField.choice("workspace", "Workspace", workspaces)
                        .value(there.workspace().key()));
        if (!prompt.isBlank()) {
            List<Listed> recalled = review.tryPrompt(there, prompt);
            card = recalled.isEmpty()
                    ? card.notice(
                            "Nothing would be recalled: no entry is close enough to this prompt.", Card.Tone.PLAIN)
                    : card.list(items.list(recalled));
        }
        List<RecallReview.Prompt> recent = review.recent(access);
        return recent.isEmpty()
                ? card.heading("Recent prompts")
                        .notice(
                                "None yet. Prompts from the chat and from connected agents appear here, with what they were given.",
                                Card.Tone.PLAIN)
                : card.heading("Recent prompts")
                        .list(IntStream.range(0, recent.size())
                                .mapToObj(index -> item("prompt/" + index, recent.get(index), items))
                                .toList());
    }

    private static CardItem item(String key, RecallReview.Prompt prompt, EntryItems items) {
        PromptLog.Line line = prompt.line();
        String given = prompt.given().stream()
                .map(one -> "• " + Texts.oneLine(one.stored().entry().text(), MAX_LINE)
                        + (one.why().isEmpty() ? "" : "\n   It " + one.why() + "."))
                .collect(joining("\n"));
        int count = line.reasons().size();
        int gone = count - prompt.given().size();
        CardItem item = CardItem.of(
                        key, (given + (gone == 0 ? "" : "\n• " + gone + " that memory no longer has")).strip())
                .title(prompt.text()
                        .map(text -> Texts.oneLine(text, MAX_LINE))
                        .orElse("A prompt whose turn is still running, or was not kept"))
                .badge(
                        count == 0 ? "Given nothing new" : "Given " + Texts.count(count, "entry", "entries"),
                        count == 0 ? Card.Tone.PLAIN : Card.Tone.GOOD)
                .detail("", line.at())
                .detail(items.workspaceOf(line.partition()));
        return items.withChat(
                line.harness().isEmpty() ? item : item.detail(new EntrySource(line.harness()).label()),
                Optional.of(line.session()));
    }
}
