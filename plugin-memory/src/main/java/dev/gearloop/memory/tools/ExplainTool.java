package dev.gearloop.memory.tools;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Card;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.recall.GivenLines;
import dev.gearloop.memory.recall.PromptRecall;
import dev.gearloop.memory.recall.Recalled;
import dev.gearloop.memory.search.EntryLookup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code memory_explain}. */
public final class ExplainTool {
    private final Handlers handlers;
    private final PromptRecall prompts;
    private final EntryLookup lookup;

    public ExplainTool(Handlers handlers, PromptRecall prompts, EntryLookup lookup) {
        this.handlers = handlers;
        this.prompts = prompts;
        this.lookup = lookup;
    }

    record Input(
            @JsonPropertyDescription("A prompt to try. Without one, it explains what this session was given") @Nullable
            String prompt) {}

    record Output(List<EntryView> entries) {}

    public Tool<?, ?> tool() {
        return Tool.builder("memory_explain", Input.class, Output.class)
                .description(
                        "Shows which entries are recalled for a prompt, or were given to this conversation, and why each was chosen.")
                .readOnly()
                .closedWorld()
                .handler(handlers.reading(this::explain))
                .render((input, output) ->
                        output.entries().isEmpty() ? nothing(input) : EntryView.lines("", output.entries()))
                .presentationMeta((input, output) -> output.entries().isEmpty()
                        ? Card.titled("Recall").text(nothing(input))
                        : EntryView.table(Card.titled("Recall"), "Entry", output.entries()))
                .build();
    }

    private Output explain(Input input, Caller caller) throws IOException {
        List<Recalled> recalled = new ArrayList<>();
        if (input.prompt() != null) {
            prompts.forPrompt(input.prompt(), caller.access(), caller.sessionId())
                    .forEach(recalled::addAll);
        } else {
            Map<String, String> reasons = new GivenLines(caller.call().session()).reasons();
            for (StoredEntry stored : lookup.current(caller.access(), reasons.keySet())) {
                recalled.add(new Recalled(stored, reasons.getOrDefault(stored.id(), "")));
            }
        }
        Set<String> seen = new HashSet<>();
        return new Output(recalled.stream()
                .filter(one -> seen.add(one.stored().id()))
                .map(one -> EntryView.of(one.stored(), handlers.zone())
                        .because(one.why().isEmpty() ? null : one.why()))
                .toList());
    }

    private static String nothing(Input input) {
        return input.prompt() == null
                ? "This session was given no entry that still holds."
                : "No entry is close enough to this prompt.";
    }
}
