package dev.gearloop.memory.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.MemoryPluginFactory;
import dev.gearloop.stub.StubHarness;
import java.time.Duration;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stub's clock starts on Monday, 4 January 2027. */
class NamedTimesTest extends MemoryFixture {
    private static final String REWROTE = "Rewrote the coupon validator";

    @BeforeEach
    void liveThroughHalfAYear() {
        stub.model().routes();
        converse("Yesterday the printer jammed", "Sorry.");
        stub.clock().advance(Duration.ofDays(186));
        converse(REWROTE, "Good.");
        stub.clock().advance(Duration.ofDays(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"what did we do yesterday?", "what did we do on July 9", "what happened this week?"})
    void promptGetsThatTimesEntries(String prompt) {
        assertThat(recalled(prompt)).containsExactly(REWROTE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"yesterday", "what did we do yesterday?", "on July 9", "9 July"})
    void searchFindsThatTimesEntries(String query) {
        assertThat(search(main, query)).containsExactly(REWROTE);
    }

    @Test
    void dayOnWhichNothingWasSaidGivesNothing() {
        assertThat(recalled("what did we do on March 3?")).isEmpty();
    }

    @Test
    void dayEndsAtTheUsersMidnight() {
        ZonedDateTime evening = ZonedDateTime.parse("2026-11-03T18:30-08:00[America/Los_Angeles]");
        try (StubHarness west = StubHarness.builder()
                .plugin(new MemoryPluginFactory())
                .startingAt(evening)
                .build()) {
            remember(west.main(), REWROTE);
            west.clock().advance(Duration.ofHours(12));

            assertThat(search(west.main(), "yesterday")).containsExactly(REWROTE);
            assertThat(search(west.main(), "today")).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"March 15", "2024-11", "on Monday"})
    void dateAloneFindsTheEntriesThatSpeakOfIt(String date) {
        remember(main, "The release is due " + date);
        assertThat(search(main, date)).containsExactly("The release is due " + date);
    }
}
