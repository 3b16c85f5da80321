package dev.gearloop.memory.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest extends MemoryFixture {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            我们周五部署数据库            | 部署
            Zürich café                  | zurich cafe
            See ADR-0042 for the reasons | ADR-0042
            Call load_config first       | load_config
            Call load_config first       | config
            RetryPolicy caps at five     | retry policy
            The retry policy caps it     | RetryPolicy
            The engine is in C++         | C++
            Use a:b (c in the query      | a:b (c
            We deploy on Fridays         | When do we usually do our deploying?
            """)
    void entryIsFoundWholeAndByParts(String text, String query) {
        remember(main, "The driver is in C");
        remember(main, text);
        assertThat(search(main, query)).first().isEqualTo(text);
    }

    @Test
    void factDoesNotDrownUnderChatter() {
        remember(
                main,
                "The staging database runs Postgres 16 and is restored every night from the backup of production");
        IntStream.range(0, 60)
                .forEach(turn ->
                        main.endTurn("staging database? staging database " + turn, "The staging database, yes"));
        assertThat(search(main, "staging database")).first().asString().contains("Postgres 16");
    }

    @Nested
    class Filters {
        @BeforeEach
        void rememberOnTwoDays() {
            remember(main, "Release notes are short");
            stub.advance(Duration.ofDays(3));
            main.value("memory_remember", Map.of("text", "Release by tagging", "layer", "procedural"));
        }

        @Test
        void layerSelectsOneKind() {
            assertThat(searchWith(Map.of("query", "release", "layer", "procedural")))
                    .containsExactly("Release by tagging");
        }

        @Test
        void untilIncludesTheWholeDay() {
            assertThat(searchWith(Map.of("query", "release", "until", "4 Jan 2027")))
                    .containsExactly("Release notes are short");
        }

        @Test
        void sinceLeavesOutEarlierEntries() {
            assertThat(searchWith(Map.of("query", "release", "since", "2027-01-05")))
                    .containsExactly("Release by tagging");
        }

        @Test
        void ambiguousDateIsRefused() {
            assertThat(main.call("memory_search", Map.of("query", "release", "since", "03/04/2027"))
                            .text())
                    .contains("either way round");
        }
    }

    @Test
    void askingOftenDoesNotBuryTheAnswer() {
        converse("Our staging server, the old one in the basement, listens on port 8443 for now.", "Noted.");
        IntStream.range(0, 60).forEach(number -> converse("staging port? (" + number + ")", "Unknown."));

        assertThat(search(main, "staging port").subList(0, 3)).anyMatch(text -> text.contains("8443"));
    }
}
