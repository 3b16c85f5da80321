package dev.gearloop.memory.entry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2023-05-18T00:00:00Z",
                "2023-05-18",
                "2023/5/18",
                "18.05.2023",
                "05/18/2023",
                "18 May 2023",
                "May 18th, 2023 12:00 AM",
                "Thu, 18 May 2023 00:00:00 GMT",
                "2023-05-18 02:00:00+0200",
                "1684368000",
                "1684368000000"
            })
    void datesAreReadHoweverTheyAreSpelt(String date) {
        assertThat(Dates.instant(date, ZoneOffset.UTC)).isEqualTo("2023-05-18T00:00:00Z");
    }

    @Test
    void timeWithoutAnOffsetIsInTheGivenZone() {
        assertThat(Dates.instant("2027-01-15 09:00", ZoneId.of("Asia/Tokyo"))).isEqualTo("2027-01-15T00:00:00Z");
    }

    @Test
    void endOfADateIsItsLastMillisecond() {
        assertThat(Dates.end("2027-01-15", ZoneOffset.UTC)).isEqualTo("2027-01-15T23:59:59.999Z");
    }

    @Test
    void dayAndMonthAreNotGuessed() {
        assertThatThrownBy(() -> Dates.instant("03/04/2027", ZoneOffset.UTC)).hasMessageContaining("either way round");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "soon", "2027-02-30", "2027-01-15 25:00"})
    void whatIsNoDateIsRefused(String text) {
        assertThatThrownBy(() -> Dates.instant(text, ZoneOffset.UTC)).hasMessageContaining("is not a date");
    }
}
