package dev.gearloop.memory.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RangesTest {
    @ParameterizedTest
    @ValueSource(ints = {0, Ranges.SIZE, Ranges.SIZE + 1, 40 * Ranges.SIZE + 1})
    void everyNumberComesOnceAndInOrder(int count) {
        assertThat(Ranges.select(
                        count, (start, end) -> IntStream.range(start, end).toArray()))
                .isEqualTo(IntStream.range(0, count).toArray());
    }
}
