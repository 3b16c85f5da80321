package dev.gearloop.memory.search;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantityTest {
    @ParameterizedTest
    @CsvSource({
        "after 20 idle minutes, DURATION",
        "it is 48h, DURATION",
        "we ship monthly, DURATION",
        "at 9:30, TIME_OF_DAY",
        "on Mondays, WEEKDAY",
        "up to 900K, SIZE",
        "15 percent, SHARE",
        "it costs €29, MONEY",
        "on v3, VERSION"
    })
    void kindIsFoundHoweverItIsWritten(String text, Quantity kind) {
        assertThat(Quantity.in(text)).contains(kind);
    }

    @Test
    void nameWithADigitIsNoQuantity() {
        assertThat(Quantity.in("uploads go to S3 within the hour")).isEmpty();
    }
}
