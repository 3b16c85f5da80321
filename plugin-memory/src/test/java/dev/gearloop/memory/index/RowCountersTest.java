package dev.gearloop.memory.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RowCountersTest {
    private static final int START = Ranges.SIZE;
    private static final int ROWS = 121;
    private static final int END = START + ROWS;

    private final Random random = new Random(16);
    private final RowCounters counters = new RowCounters(2 * Ranges.SIZE);
    private final int[] expected = new int[ROWS];

    /** A later row is likelier to count, so the counters spread from 0 to 120. */
    @BeforeEach
    void count() {
        for (int round = 0; round < 15; round++) {
            boolean expectedBit = random.nextBoolean();
            long[][] columns = Stream.generate(() -> column(expectedBit))
                    .limit(RowCounters.COLUMNS_AT_A_TIME)
                    .toArray(long[][]::new);
            counters.add(columns, expectedBit, START, END);
        }
    }

    @Test
    void eachRowCountsItsUnexpectedBits() {
        assertThat(IntStream.range(START, END).map(counters::get).toArray()).isEqualTo(expected);
    }

    @Test
    void rowsBelowALimitAreListed() {
        for (int limit : IntStream.range(0, 128).toArray()) {
            assertThat(counters.rowsBelow(limit, START, END))
                    .isEqualTo(IntStream.range(START, END)
                            .filter(row -> expected[row - START] < limit)
                            .toArray());
        }
    }

    @Test
    void clearedRowsCountNothing() {
        counters.clear(START, END);

        assertThat(counters.rowsBelow(1, START, END)).hasSize(ROWS);
    }

    private long[] column(boolean expectedBit) {
        long[] column = new long[2];
        for (int row = 0; row < ROWS; row++) {
            boolean counts = random.nextInt(ROWS - 1) < row;
            expected[row] += counts ? 1 : 0;
            column[row / Long.SIZE] |= counts != expectedBit ? 1L << row : 0;
        }
        return column;
    }
}
