package dev.gearloop.memory.index;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.ArrayUtil;

/**
 * Finds how far each row of signs is from a query's. It keeps the first group of every row in memory, 24 bytes each, and
 * reads the rest only of the rows that are nearest by that group. Not thread-safe.
 */
final class SignScanner {
    private static final int ROWS_PER_BLOCK = 1_024;
    // Among unrelated rows, one whose cosine is 0.5 is in the nearest fiftieth 199 times in 200.
    private static final int READ_ONE_IN = 50;
    private static final int LEAST_READ = 5_000;
    private static final int SAMPLE_EVERY = 16;

    /** Reads a row's key and signs. */
    interface Rows {
        void read(int row, long[] into) throws IOException;
    }

    private final List<long[]> blocks = new ArrayList<>();
    private short[] distances = new short[0];
    private int size;

    /** Adds the next row, whose signs start at an offset. */
    void add(long[] signs, int offset) {
        if (size % ROWS_PER_BLOCK == 0) {
            blocks.add(new long[ROWS_PER_BLOCK * Vector.GROUP]);
        }
        System.arraycopy(
                signs, offset, blocks.get(size / ROWS_PER_BLOCK), size % ROWS_PER_BLOCK * Vector.GROUP, Vector.GROUP);
        size++;
    }

    /** Returns in how many signs each row differs; for a far one, that is an estimate. The next call uses the array again. */
    short[] distancesTo(long[] query, Rows rows) throws IOException {
        if (distances.length < size) {
            distances = new short[blocks.size() * ROWS_PER_BLOCK];
        }
        for (int first = 0; first < size; first += ROWS_PER_BLOCK) {
            Vector.distances(
                    query,
                    blocks.get(first / ROWS_PER_BLOCK),
                    Math.min(ROWS_PER_BLOCK, size - first),
                    distances,
                    first);
        }
        int far = cutoff(distances, size, Math.max(LEAST_READ, size / READ_ONE_IN));
        int groups = query.length / Vector.GROUP;
        long[] signs = new long[1 + query.length];
        for (int row = estimateUpToNear(0, far, groups); row < size; row = estimateUpToNear(row + 1, far, groups)) {
            rows.read(row, signs);
            int distance = distances[row];
            for (int word = Vector.GROUP; word < query.length; word++) {
                distance += Long.bitCount(signs[1 + word] ^ query[word]);
            }
            distances[row] = (short) distance;
        }
        return distances;
    }

    /** Estimates, from a sample, the distance below which there are so many rows. */
    static int cutoff(short[] distances, int size, int wanted) {
        if (size <= wanted) {
            return Integer.MAX_VALUE;
        }
        int[] counts = new int[0];
        for (int row = 0; row < size; row += SAMPLE_EVERY) {
            counts = ArrayUtil.grow(counts, distances[row] + 1);
            counts[distances[row]] += SAMPLE_EVERY;
        }
        int cutoff = 0;
        for (int nearer = 0; nearer < wanted; cutoff++) {
            nearer += counts[cutoff];
        }
        return cutoff;
    }

    /** Scales the far rows' counts up to all groups, and returns the next near row. A loop without a call runs much faster. */
    private int estimateUpToNear(int from, int far, int groups) {
        short[] distances = this.distances;
        int size = this.size;
        int row = from;
        for (; row < size && distances[row] >= far; row++) {
            distances[row] = (short) (distances[row] * groups);
        }
        return row;
    }
}
