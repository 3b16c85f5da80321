package dev.gearloop.memory.retrieval;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamedDateTest {
    private static final LocalDate TODAY = LocalDate.of(2027, 1, 4);

    @ParameterizedTest
    @CsvSource({
        "the trip on 2026-05-18,2026-05-18,2026-05-18",
        "the 18th of May 2026,2026-05-18,2026-05-18",
        "what happened in March,2026-03-01,2026-03-31",
        "yesterday's call,2027-01-03,2027-01-03",
        "on July 9,2026-07-09,2026-07-09",
        "on January 20,2026-01-20,2026-01-20",
        "the day before yesterday,2027-01-02,2027-01-02",
        "last Friday,2027-01-01,2027-01-01",
        "three days ago,2027-01-01,2027-01-01",
        "Last Week,2026-12-28,2027-01-03",
        "in the last 3 days,2027-01-01,2027-01-04",
        "last month,2026-12-01,2026-12-31",
        "since July 9,2026-07-09,2027-01-04",
        "since Friday,2027-01-01,2027-01-04",
        "what is new since last week,2026-12-28,2027-01-04",
        "since you ask: yesterday,2027-01-03,2027-01-03"
    })
    void daysAreFoundInAQuery(String query, LocalDate first, LocalDate last) {
        assertThat(NamedDate.in(query, TODAY))
                .get()
                .extracting(NamedDate::first, NamedDate::last)
                .containsExactly(first, last);
    }

    @ParameterizedTest
    @ValueSource(strings = {"may I march on", "ticket 2026-13-40", "no date here"})
    void otherWordsNameNoDate(String query) {
        assertThat(NamedDate.in(query, TODAY)).isEmpty();
    }
}
