package dev.gearloop.memory.index;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.util.NumericUtils;

/**
 * Finds how far each row's signs are from a query. It compares only the dimensions in which the query is highest or
 * lowest. Those decide most of a cosine, so a quarter of the signs tells as much as all of them do. Not thread-safe.
 */
final class SignScanner {
    /** How many signs are compared, half of them at each end. */
    static final int COMPARED = 96;

    private static final int SAMPLE_EVERY = 61;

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
        int[] dimensions = lowestFirst(query);
        Ranges.run(size, (start, end) -> compare(dimensions, ranges.get(start / Ranges.SIZE), start, end));

        // A sample tells roughly how near the nearest are, so it is asked for too many.
        int[] sample = IntStream.range(0, size / SAMPLE_EVERY)
                .map(index -> index * SAMPLE_EVERY)
                .toArray();
        int roughCutoff = cutoff(sample, 2 * wanted / SAMPLE_EVERY + 1);
        int[] rows = Ranges.select(size, (start, end) -> distances.rowsBelow(roughCutoff, start, end));
        int cutoff = Math.min(roughCutoff, cutoff(rows, wanted));
        return new Scan(
                distances,
                IntStream.of(rows).filter(row -> distances.get(row) < cutoff).toArray(),
                cutoff);
    }

    /**
     * Orders the dimensions by the query's values. Entries on one subject agree in many signs, which then tell them apart
     * little, so a value is weighted by its sign's variance. A dimension that a small model lacks is the same in all rows.
     */
    private int[] lowestFirst(Vector query) {
        byte[] values = Arrays.copyOf(query.values(), SignColumns.DIMENSIONS);
        // Each key is a weight above its dimension.
        long[] keys = new long[values.length];
        for (int dimension = 0; dimension < keys.length; dimension++) {
            float weight = (float) (values[dimension] * signs.variance(dimension));
            keys[dimension] = ((long) NumericUtils.floatToSortableInt(weight) << Integer.SIZE) | dimension;
        }
        Arrays.sort(keys);
        return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
    }

    private void compare(int[] lowestFirst, long[][] columns, int start, int end) {
        distances.clear(start, end);
        long[][] low = new long[RowCounters.COLUMNS_AT_A_TIME][];
        long[][] high = new long[low.length][];
        for (int done = 0; done < COMPARED / 2; done += low.length) {
            for (int index = 0; index < low.length; index++) {
                low[index] = columns[lowestFirst[done + index]];
                high[index] = columns[lowestFirst[lowestFirst.length - 1 - done - index]];
            }
            distances.add(low, /* expected= */ false, start, end);
            distances.add(high, /* expected= */ true, start, end);
        }
    }

    /** Returns the least distance that so many of some rows are below. With too few of them, every distance is below it. */
    private int cutoff(int[] rows, int wanted) {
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
