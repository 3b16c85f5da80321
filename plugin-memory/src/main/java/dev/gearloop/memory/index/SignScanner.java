package dev.gearloop.memory.index;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.lucene.util.NumericUtils;

/**
 * Finds how far each row's signs are from a query. It compares only the dimensions in which the query is highest or
 * lowest. Those decide most of a cosine, so a quarter of the signs picks candidates about as well as all. Not thread-safe.
 */
final class SignScanner {
    /** How many signs are compared, half of them at each end. It is a multiple of 16 that fits {@link RowCounters}. */
    static final int COMPARED = 96;

    // A prime, so that the sample does not fall in step with a pattern in the rows, such as question and reply.
    private static final int SAMPLE_EVERY = 61;

    // These fill up a group of columns, and add to no distance.
    private static final long[] NONE_POSITIVE = new long[Ranges.SIZE / Long.SIZE];
    private static final long[] ALL_POSITIVE =
            LongStream.generate(() -> -1L).limit(NONE_POSITIVE.length).toArray();

    /**
     * The result of one scan.
     *
     * @param distances in how many of the compared signs each row differs. The next scan uses them again
     * @param nearRows the nearest rows, whose distances are below {@code cutoff}
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Scan(RowCounters distances, int[] nearRows, int cutoff) {}

    private final SignColumns signs;
    private RowCounters distances = new RowCounters(0);

    SignScanner(SignColumns signs) {
        this.signs = signs;
    }

    /** Compares a query with every row, and lists the nearest rows, about as many as are wanted. */
    Scan scan(Vector query, int wanted) {
        List<long[][]> ranges = signs.byRange();
        int size = signs.size();
        if (distances.capacity() < size) {
            distances = new RowCounters(ranges.size() * Ranges.SIZE);
        }
        byte[] values = Arrays.copyOf(query.values(), SignColumns.DIMENSIONS);
        int[] dimensions = lowestFirst(values);
        Ranges.run(size, (start, end) -> compare(values, dimensions, ranges.get(start / Ranges.SIZE), start, end));

        // A sample tells roughly how near the nearest are, so it is asked for too many.
        int[] sample = IntStream.range(0, size / SAMPLE_EVERY)
                .map(index -> index * SAMPLE_EVERY)
                .toArray();
        int roughCutoff = cutoffFor(sample, 2 * wanted / SAMPLE_EVERY + 1);
        int[] rows = Ranges.select(size, (start, end) -> distances.rowsBelow(roughCutoff, start, end));
        int cutoff = Math.min(roughCutoff, cutoffFor(rows, wanted));
        return new Scan(
                distances,
                IntStream.of(rows).filter(row -> distances.get(row) < cutoff).toArray(),
                cutoff);
    }

    /**
     * Orders the dimensions by the query's values. Entries on one subject agree in many signs, which then tell them apart
     * little, so a value counts less if most rows have its sign. A dimension that a small model lacks is the same in all rows.
     */
    private int[] lowestFirst(byte[] values) {
        // A key has the weight in its high half, and the dimension in its low half.
        long[] keys = new long[values.length];
        for (int dimension = 0; dimension < keys.length; dimension++) {
            double positive = signs.positiveShare(dimension);
            double agreeing = Math.max(0.5, values[dimension] > 0 ? positive : 1 - positive);
            float weight = (float) (values[dimension] * agreeing * (1 - agreeing));
            keys[dimension] = ((long) NumericUtils.floatToSortableInt(weight) << Integer.SIZE) | dimension;
        }
        Arrays.sort(keys);
        return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
    }

    private void compare(byte[] values, int[] lowestFirst, long[][] columns, int start, int end) {
        distances.clear(start, end);
        long[][] low = new long[RowCounters.COLUMNS_AT_A_TIME][];
        long[][] high = new long[low.length][];
        for (int done = 0; done < COMPARED / 2; done += low.length) {
            for (int index = 0; index < low.length; index++) {
                int lowest = lowestFirst[done + index];
                int highest = lowestFirst[lowestFirst.length - 1 - done - index];
                // A sparse query has too few values of one sign.
                low[index] = values[lowest] <= 0 ? columns[lowest] : NONE_POSITIVE;
                high[index] = values[highest] > 0 ? columns[highest] : ALL_POSITIVE;
            }
            distances.add(low, /* expected= */ false, start, end);
            distances.add(high, /* expected= */ true, start, end);
        }
    }

    /** Returns the least cutoff that lets {@code wanted} of the rows pass, or all of them if there are fewer. */
    private int cutoffFor(int[] rows, int wanted) {
        int[] counts = new int[COMPARED + 1];
        for (int row : rows) {
            counts[distances.get(row)]++;
        }
        int cutoff = 0;
        for (int nearer = 0; nearer < wanted && cutoff < counts.length; cutoff++) {
            nearer += counts[cutoff];
        }
        return cutoff;
    }
}
