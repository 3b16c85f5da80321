package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Card;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.search.Search;
import dev.gearloop.memory.search.SearchRequest;
import dev.gearloop.memory.workspace.Scope;
import dev.gearloop.support.Json;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** {@code memory_search}. */
public final class SearchTool {
    private static final String NAME = "memory_search";

    private final Handlers handlers;
    private final Search search;

    public SearchTool(Handlers handlers, Search search) {
        this.handlers = handlers;
        this.search = search;
    }

    record Input(
            @JsonPropertyDescription("A question or keywords. Empty lists the newest entries")
            String query,

            @JsonProperty(defaultValue = "10") int limit,
            @Nullable Integer offset,
            @Nullable Layer layer,

            @JsonPropertyDescription("Default: this workspace and global. all adds other workspaces") @Nullable
            Scope scope,

            @JsonPropertyDescription("A date, like 2027-01-15") @Nullable
            String since,

            @Nullable String until,

            @JsonPropertyDescription("Also search old, archived conversations") @Nullable
            Boolean archived,

            @JsonPropertyDescription("Have a model order the hits; slower") @Nullable
            Boolean rerank,

            @JsonPropertyDescription("Say why each hit was found") @Nullable
            Boolean explain) {}

    record Output(List<EntryView> hits, List<String> problems) {}

    public Tool<?, ?> tool() {
        return Tool.builder(NAME, Input.class, Output.class)
                .description(
                        "Searches facts, procedures and earlier conversations. Use it before asking the user something they may have said, or when they refer to the past.")
                .everyday()
                .readOnly()
                .closedWorld()
                .handler(handlers.reading(this::search))
                .render((input, output) -> text(output))
                .presentationMeta(SearchTool::card)
                .build();
    }

    private Output search(Input input, Caller caller) throws IOException {
        SearchRequest request = new SearchRequest(
                input.query(),
                input.limit(),
                requireNonNullElse(input.offset(), 0),
                input.layer(),
                input.scope(),
                input.since(),
                input.until(),
                requireNonNullElse(input.archived(), false),
                requireNonNullElse(input.rerank(), false));
        Search.Results results = search.search(caller.access(), request);
        List<EntryView> hits = results.found().stream()
                .map(hit -> EntryView.of(hit.stored(), hit.text(), handlers.zone())
                        .because(requireNonNullElse(input.explain(), false) ? hit.why() : null))
                .toList();
        return new Output(hits, results.problems());
    }

    private static String text(Output output) {
        String hits = output.hits().isEmpty() ? "Nothing found." : EntryView.lines("", output.hits());
        return hits
                + output.problems().stream()
                        .map(problem -> "\nProblem: " + problem)
                        .collect(joining());
    }

    private static Card card(Input input, Output output) {
        Card card =
                Card.titled(input.query().isBlank() ? "Newest entries" : "Memory: " + Texts.oneLine(input.query(), 60));
        card = output.hits().isEmpty() ? card.text("Nothing found.") : EntryView.table(card, "Entry", output.hits());
        for (String problem : output.problems()) {
            card = card.text("Problem: " + problem);
        }
        if (output.hits().size() < input.limit()) {
            return card;
        }
        Card.Action more = Card.Action.of("More", NAME);
        for (Map.Entry<String, JsonNode> argument :
                Json.MAPPER.valueToTree(input).properties()) {
            more = more.with(argument.getKey(), argument.getValue());
        }
        return card.action(more.with("offset", requireNonNullElse(input.offset(), 0) + input.limit()));
    }
}
