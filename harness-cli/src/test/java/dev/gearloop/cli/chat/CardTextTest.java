package dev.gearloop.cli.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.Card;
import dev.gearloop.api.CardField;
import dev.gearloop.api.CardItem;
import dev.gearloop.support.Json;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CardTextTest {
    private static final Instant NOON = Instant.parse("2027-01-04T11:00:00Z");
    private final CardText text = new CardText(80, ZoneId.of("Europe/Berlin"));

    private String draw(Card card) {
        return text.draw(Json.MAPPER.readTree(Json.MAPPER.writeValueAsString(card)))
                .orElseThrow();
    }

    @Test
    void itemHasItsHighlightsBadgesLocalTimeAndCommands() {
        CardItem item = CardItem.of("1", "High tide at noon")
                .title("Harbour")
                .highlight(List.of("tide"))
                .badge("Sure", Card.Tone.GOOD)
                .detail("Seen", NOON)
                .action(Card.Action.of("Drop", "tide_drop").with("id", 1).confirming("Really?"));

        assertThat(draw(Card.titled("Tides").list(List.of(item)))).isEqualTo("""
┌ Tides
│ • Harbour
│   High *tide* at noon
│   [Sure] · Seen Mon 4 Jan 2027 12:00
│   Drop: /tide_drop id=1  (Really?)
└""");
    }

    @Test
    void filtersAndPagesNameTheirArguments() {
        Card card = Card.titled("Tides")
                .filter(CardField.search("query", "Search"))
                .filter(CardField.choice(
                                "sea",
                                "Sea",
                                List.of(new CardField.Choice("north", "North"), new CardField.Choice("red", "Red")))
                        .value("red"))
                .pages("offset", 10, 10, true);

        assertThat(draw(card)).contains("Search: query=…", "Sea: sea=red (north, red)", "More: offset=20");
    }

    @Test
    void chartAndProgressAreDrawnToScale() {
        Card card = Card.titled("Tides")
                .dailyChart("Waves", new TreeMap<>(Map.of(LocalDate.of(2027, 1, 4), 1L, LocalDate.of(2027, 1, 5), 2L)))
                .progress("Reading", 1, 3);

        assertThat(draw(card)).contains("2027-01-04 ▄█ 2027-01-05", "█".repeat(10) + "░".repeat(20));
    }

    @Test
    void unknownPartIsItsText() {
        assertThat(text.draw(Json.MAPPER.readTree(
                        "{\"type\":\"card\",\"title\":\"T\",\"blocks\":[{\"type\":\"hologram\",\"text\":\"Waves\"}]}")))
                .contains("┌ T\n│ Waves\n└");
    }
}
