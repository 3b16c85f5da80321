package dev.gearloop.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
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
}
