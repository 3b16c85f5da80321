package dev.gearloop.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CardTest {
    @Test
    void neighbouringFiguresFormOneGroup() {
        JsonNode blocks = Card.titled("T")
                .figure("a", 1)
                .figure("b", 2)
                .text("x")
                .figure("c", 3)
                .toJson()
                .path("blocks");

        assertThat(blocks.findValuesAsString("type")).containsExactly("figures", "text", "figures");
        assertThat(blocks.at("/0/figures").findValuesAsString("label")).containsExactly("a", "b");
    }

    @Test
    void addingLeavesTheOriginalAlone() {
        Card original = Card.titled("T").bar("a", 1);

        assertThat(original.bar("b", 2).toJson().at("/blocks/0/bars")).hasSize(2);
        assertThat(original.toJson().at("/blocks/0/bars")).hasSize(1);
    }

    @Test
    void actionsAreWrittenWithTheirArguments() {
        Card card = Card.titled("T")
                .action(Card.Action.of("More", "list").with("page", 2).asking("query"));

        assertThat(JsonMapper.shared().writeValueAsString(card))
                .contains("{\"label\":\"More\",\"tool\":\"list\",\"arguments\":{\"page\":2},\"ask\":[\"query\"]}");
    }

    @Test
    void raggedTableIsRefused() {
        assertThatThrownBy(() -> Card.titled("T").table(List.of("a", "b"), List.of(Card.Row.of(1))))
                .hasMessageContaining("does not match the columns");
    }

    @Test
    void everyNewPartHasATextForAUiThatDoesNotKnowIt() {
        Card card = Card.titled("T")
                .heading("Tides")
                .notice("High water", Card.Tone.WARNING)
                .progress("Reading", 1, 2)
                .dailyChart("Waves", new TreeMap<>(Map.of(LocalDate.of(2027, 1, 4), 2L, LocalDate.of(2027, 1, 5), 3L)))
                .list(List.of(CardItem.of("a", "At noon").title("Ebb"), CardItem.of("b", "At six")))
                .pages("offset", 0, 2, true);

        assertThat(card.toJson()
                        .path("blocks")
                        .valueStream()
                        .map(block -> block.path("text").asString()))
                .containsExactly(
                        "Tides", "High water", "Reading", "Waves: 5 in all", "Ebb: At noon\nAt six", "More: offset=2");
    }

    @Test
    void itemsWithOneKeyAreRefused() {
        assertThatThrownBy(() -> Card.titled("T").list(List.of(CardItem.of("a", "One"), CardItem.of("a", "Two"))))
                .hasMessageContaining("same key");
    }

    @Test
    void changingAFieldLeavesTheOriginalAlone() {
        CardField field = CardField.text("name", "Name");

        assertThat(field.optional("none").value("Ada").json().propertyNames()).contains("whenEmpty", "value");
        assertThat(field.json().propertyNames()).containsExactly("type", "argument", "label");
    }
}
