package dev.gearloop.memory.panel;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Card;
import dev.gearloop.api.CardField;
import dev.gearloop.memory.browse.Browser;
import dev.gearloop.memory.browse.Kind;
import dev.gearloop.memory.browse.Period;
import dev.gearloop.support.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Which page of the Memory view to show. An entry's own page outranks the tab, whose arguments are kept for the way back. */
record PanelInput(
        @Nullable Tab tab,
        @Nullable String query,

        @JsonPropertyDescription("A workspace's key, or global") @Nullable
        String workspace,

        @Nullable Kind kind,
        @Nullable String source,
        @Nullable Period time,
        @Nullable Integer offset,

        @JsonPropertyDescription("A prompt to try, on the tab recall") @Nullable
        String prompt,

        @JsonPropertyDescription("The id of an entry to show") @Nullable
        String entry,

        @JsonPropertyDescription("Show what erasing that entry would take") @JsonProperty(defaultValue = "false")
        boolean erase) {

    enum Tab {
        @JsonProperty("entries")
        ENTRIES,
        @JsonProperty("recall")
        RECALL,
        @JsonProperty("status")
        STATUS
    }

    Browser.Selection selection() {
        return new Browser.Selection(
                requireNonNullElse(query, ""),
                requireNonNullElse(workspace, ""),
                Optional.ofNullable(kind),
                requireNonNullElse(source, ""),
                Optional.ofNullable(time),
                requireNonNullElse(offset, 0));
    }

    /** Starts the card of a tab. */
    Card card() {
        return Card.titled("Memory")
                .filter(CardField.tabs(
                                "tab",
                                "Pages of memory",
                                List.of(
                                        new CardField.Choice("entries", "Entries"),
                                        new CardField.Choice("recall", "Recall"),
                                        new CardField.Choice("status", "Status")))
                        .value(nameOf(requireNonNullElse(tab, Tab.ENTRIES))));
    }

    /** Returns a link to the present tab as it is filtered now. */
    Card.Action link(String label) {
        Card.Action link = Card.Action.of(label, PanelTool.NAME);
        for (Map.Entry<String, JsonNode> argument :
                Json.MAPPER.valueToTree(this).properties()) {
            if (!argument.getValue().isNull() && !Set.of("entry", "erase").contains(argument.getKey())) {
                link = link.with(argument.getKey(), argument.getValue());
            }
        }
        return link;
    }

    static String nameOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
