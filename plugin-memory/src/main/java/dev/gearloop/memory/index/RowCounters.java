package dev.gearloop.memory.index;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A counter from 0 to 127 for each row. They are bit-sliced: one long has the same binary digit of 64 rows, so one
 * operation works on them all. A range starts at a multiple of 64, and threads may work on different ones at once.
 */
final class RowCounters {
    /** How many columns {@link #add} takes. */
    static final int COLUMNS_AT_A_TIME = 8;

    private static final int DIGITS = 7;

    // For each 64 rows their digits, the lowest first.
    private final long[] digits;
    private final int capacity;

    RowCounters(int capacity) {
        this.capacity = capacity;
        digits = new long[words(capacity) * DIGITS];
    }

    int capacity() {
        return capacity;
    }

    void clear(int start, int end) {
        Arrays.fill(digits, words(start) * DIGITS, words(end) * DIGITS, 0);
    }

    /**
     * Adds to each row of a range the number of columns in which its bit is not the expected one. This is Harley and Seal's
     * tree of carry-save adders.
     *
     * @param columns their first bit is that of row {@code start}
     */
    void add(long[][] columns, boolean expected, int start, int end) {
        long flip = expected ? -1L : 0;
        long[] digits = this.digits;
        long[] first = columns[0];
        long[] second = columns[1];
        long[] third = columns[2];
        long[] fourth = columns[3];
        long[] fifth = columns[4];
        long[] sixth = columns[5];
        long[] seventh = columns[6];
        long[] eighth = columns[7];
        int words = words(end - start);
        for (int word = 0, at = words(start) * DIGITS; word < words; word++, at += DIGITS) {
            long ones = digits[at];
            long twos = digits[at + 1];
            long fours = digits[at + 2];

            long twosOfFirstPair = carry(ones, first[word] ^ flip, second[word] ^ flip);
            ones ^= first[word] ^ second[word];
            long twosOfSecondPair = carry(ones, third[word] ^ flip, fourth[word] ^ flip);
            ones ^= third[word] ^ fourth[word];
            long foursOfFirstHalf = carry(twos, twosOfFirstPair, twosOfSecondPair);
            twos ^= twosOfFirstPair ^ twosOfSecondPair;

            twosOfFirstPair = carry(ones, fifth[word] ^ flip, sixth[word] ^ flip);
            ones ^= fifth[word] ^ sixth[word];
            twosOfSecondPair = carry(ones, seventh[word] ^ flip, eighth[word] ^ flip);
            ones ^= seventh[word] ^ eighth[word];
            long foursOfSecondHalf = carry(twos, twosOfFirstPair, twosOfSecondPair);
            twos ^= twosOfFirstPair ^ twosOfSecondPair;

            long eights = carry(fours, foursOfFirstHalf, foursOfSecondHalf);
            digits[at] = ones;
            digits[at + 1] = twos;
            digits[at + 2] = fours ^ foursOfFirstHalf ^ foursOfSecondHalf;
            addTo(digits, at + 6, addTo(digits, at + 5, addTo(digits, at + 4, addTo(digits, at + 3, eights))));
        }
    }

    int get(int row) {
        int at = (row >> 6) * DIGITS;
        int count = 0;
        for (int digit = DIGITS - 1; digit >= 0; digit--) {
            count = 2 * count + (int) ((digits[at + digit] >>> row) & 1);
        }
        return count;
    }

    /** Returns the rows of a range whose counters are below a limit, which is at most 127. */
    int[] rowsBelow(int limit, int start, int end) {
        IntStream.Builder rows = IntStream.builder();
        for (int word = words(start); word < words(end); word++) {
            for (long below = below(limit, word); below != 0; below &= below - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(below);
                if (row < end) {
                    rows.add(row);
                }
            }
        }
        return rows.build().toArray();
    }

    /** A counter is below the limit if subtracting that borrows past the highest digit. */
    private long below(int limit, int word) {
        long borrow = 0;
        for (int digit = 0; digit < DIGITS; digit++) {
            long zeros = ~digits[word * DIGITS + digit];
            borrow = ((limit >> digit) & 1) == 1 ? zeros | borrow : zeros & borrow;
        }
        return borrow;
    }

    private static long carry(long digit, long one, long other) {
        return (one & other) | (digit & (one ^ other));
    }

    /** Returns the carry. */
    private static long addTo(long[] digits, int at, long one) {
        long digit = digits[at];
        digits[at] = digit ^ one;
        return digit & one;
    }

    private static int words(int rows) {
        return (rows + Long.SIZE - 1) / Long.SIZE;
    }
}
