package dev.gearloop.memory.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds how far each row of signs is from a query's. It compares the first group of every row, and the second only of the
 * rows that are nearest by the first. Two groups take 48 bytes, and are enough to pick candidates by, so the further signs of
 * a large model are left out. Not thread-safe.
 */
final class SignScanner {
    static final int MAX_SIGNS = 2 * Vector.GROUP * Long.SIZE;

    // Among unrelated rows, one whose cosine is 0.5 is in the nearest fiftieth 199 times in 200.
    private static final int REFINE_ONE_IN = 50;
    private static final int LEAST_REFINED = 5_000;
    private static final int SAMPLE_EVERY = 32;

    /**
     * The result of one scan.
     *
     * @param distances in how many signs each row differs; for a far one, that is an estimate. The next scan uses the array again
     * @param nearRows the nearest rows, whose distances are below {@code cutoff}
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Scan(short[] distances, int[] nearRows, int cutoff) {}

    // Each array holds one of the Ranges.
    private final List<long[]> firstGroups = new ArrayList<>();
    private final List<long[]> secondGroups = new ArrayList<>();
    private short[] distances = new short[0];
    private int size;

    /** Adds the next row, whose signs are a part of an array. */
    void add(long[] signs, int offset, int length) {
        if (size % Ranges.SIZE == 0) {
            firstGroups.add(new long[Ranges.SIZE * Vector.GROUP]);
            secondGroups.add(new long[Ranges.SIZE * Vector.GROUP]);
        }
        int at = size % Ranges.SIZE * Vector.GROUP;
        System.arraycopy(signs, offset, firstGroups.get(size / Ranges.SIZE), at, Vector.GROUP);
        if (length > Vector.GROUP) {
            System.arraycopy(signs, offset + Vector.GROUP, secondGroups.get(size / Ranges.SIZE), at, Vector.GROUP);
        }
        size++;
    }

    /** Compares a query's signs with every row, and lists the nearest rows, about as many as are wanted. */
    Scan scan(long[] signs, int wanted) {
        long[] second = Arrays.copyOfRange(signs, Vector.GROUP, 2 * Vector.GROUP);
        if (distances.length < size) {
            distances = new short[firstGroups.size() * Ranges.SIZE];
        }
        Ranges.run(
                size,
                (start, end) -> Vector.doubledDistances(
                        signs, firstGroups.get(start / Ranges.SIZE), end - start, distances, start));
        int far = estimatedCutoff(Math.max(LEAST_REFINED, size / REFINE_ONE_IN));
        int[] refined = Ranges.select(size, (start, end) -> refine(start, end, far, second));
        int[] counts = new int[MAX_SIGNS + 1];
        for (int row : refined) {
            counts[distances[row]]++;
        }
        int cutoff = cutoff(counts, wanted);
        int near = 0;
        for (int row : refined) {
            if (distances[row] < cutoff) {
                refined[near++] = row;
            }
        }
        return new Scan(distances, Arrays.copyOf(refined, near), cutoff);
    }

    /** Replaces the estimates of a range's near rows with true distances, and returns those rows. */
    private int[] refine(int start, int end, int far, long[] wanted) {
        int[] rows = rowsNearerThan(far, start, end);
        long[] groups = secondGroups.get(start / Ranges.SIZE);
        // Fetched in a loop of their own, so that the processor waits for many at once.
        long[] fetched = new long[rows.length * Vector.GROUP];
        for (int index = 0; index < rows.length; index++) {
            int at = (rows[index] - start) * Vector.GROUP;
            fetched[index * Vector.GROUP] = groups[at];
            fetched[index * Vector.GROUP + 1] = groups[at + 1];
            fetched[index * Vector.GROUP + 2] = groups[at + 2];
        }
        short[] second = new short[rows.length];
        Vector.doubledDistances(wanted, fetched, rows.length, second, 0);
        for (int index = 0; index < rows.length; index++) {
            distances[rows[index]] = (short) ((distances[rows[index]] + second[index]) >> 1);
        }
        return rows;
    }

    /** Estimates, from a sample, the distance below which there are so many rows. */
    private int estimatedCutoff(int wanted) {
        int[] counts = new int[MAX_SIGNS + 1];
        for (int row = 0; row < size && size > wanted; row += SAMPLE_EVERY) {
            counts[distances[row]] += SAMPLE_EVERY;
        }
        return cutoff(counts, wanted);
    }

    /** Takes the number of rows at each distance. With too few of them, every distance is below the result. */
    private static int cutoff(int[] counts, int wanted) {
        int cutoff = 0;
        for (int nearer = 0; nearer < wanted && cutoff < counts.length; cutoff++) {
            nearer += counts[cutoff];
        }
        return cutoff;
    }

    private int[] rowsNearerThan(int cutoff, int start, int end) {
        int[] rows = new int[0];
        int count = 0;
        for (int row = nextNear(start, end, cutoff); row < end; row = nextNear(row + 1, end, cutoff)) {
            rows = count < rows.length ? rows : Arrays.copyOf(rows, 2 * count + 1);
            rows[count++] = row;
        }
        return Arrays.copyOf(rows, count);
    }

    // A loop without a call in it runs several times faster under the quick compiler.
    private int nextNear(int from, int end, int cutoff) {
        short[] distances = this.distances;
        int row = from;
        while (row < end && distances[row] >= cutoff) {
            row++;
        }
        return row;
    }
}
