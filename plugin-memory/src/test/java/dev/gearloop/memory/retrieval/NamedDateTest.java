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
        "yesterday's call,2027-01-03,2027-01-04"
    })
    void daysAreFoundInAQuery(String query, LocalDate first, LocalDate last) {
        assertThat(NamedDate.in(query, TODAY)).contains(new NamedDate(first, last));
    }

    @ParameterizedTest
    @ValueSource(strings = {"may I march on", "ticket 2026-13-40", "no date here"})
    void otherWordsNameNoDate(String query) {
        assertThat(NamedDate.in(query, TODAY)).isEmpty();
    }
}
