package dev.gearloop.memory.index;

import java.util.ArrayList;
import java.util.List;

/**
 * The signs of all rows, kept by dimension: one long has the signs of 64 rows in one dimension. A search can then read
 * only the dimensions that it wants. Not thread-safe.
 */
final class SignColumns {
    /** These take 48 bytes a row and are enough to pick candidates by, so a large model's further signs are left out. */
    static final int DIMENSIONS = 384;

    // For each of the Ranges, a column for each dimension.
    private final List<long[][]> ranges = new ArrayList<>();
    // The last rows as they came, in squares of 64 rows by 64 dimensions.
    private final long[][] squares = new long[DIMENSIONS / Long.SIZE][Long.SIZE];
    // For each dimension, over the rows of every full square.
    private final int[] positives = new int[DIMENSIONS];
    private int size;
    private int sizeInColumns;

    int size() {
        return size;
    }

    /** Adds the next row, whose signs are a part of an array. */
    void add(long[] signs, int offset, int length) {
        if (size % Ranges.SIZE == 0) {
            ranges.add(new long[DIMENSIONS][Ranges.SIZE / Long.SIZE]);
        }
        for (int square = 0; square < Math.min(length, squares.length); square++) {
            squares[square][size % Long.SIZE] = signs[offset + square];
        }
        size++;
        if (size % Long.SIZE == 0) {
            flush();
        }
    }

    /** Returns the columns of each of the {@link Ranges}. The bits after the last row mean nothing. */
    List<long[][]> byRange() {
        if (sizeInColumns < size) {
            flush();
        }
        return ranges;
    }

    /** Estimates the share of the rows that are positive in a dimension. It is never 0 or 1. */
    double positiveShare(int dimension) {
        return (positives[dimension] + 1.0) / (size - size % Long.SIZE + 2);
    }

    private void flush() {
        long[][] columns = ranges.get(ranges.size() - 1);
        boolean isFull = size % Long.SIZE == 0;
        int word = (size - 1) % Ranges.SIZE / Long.SIZE;
        for (int square = 0; square < squares.length; square++) {
            long[] turned = transposed(squares[square]);
            for (int dimension = 0; dimension < Long.SIZE; dimension++) {
                columns[square * Long.SIZE + dimension][word] = turned[dimension];
                positives[square * Long.SIZE + dimension] += isFull ? Long.bitCount(turned[dimension]) : 0;
            }
        }
        sizeInColumns = size;
    }

    /** Swaps the square's two off-diagonal quarters, then those of each quarter, and so on down to single bits. */
    private static long[] transposed(long[] square) {
        long[] bits = square.clone();
        long lowHalves = 0xffffffffL;
        for (int half = Long.SIZE / 2; half > 0; half >>= 1, lowHalves ^= lowHalves << half) {
            for (int upper = 0; upper < Long.SIZE; upper = (upper + half + 1) & ~half) {
                long differing = ((bits[upper] >>> half) ^ bits[upper + half]) & lowHalves;
                bits[upper] ^= differing << half;
                bits[upper + half] ^= differing;
            }
        }
        return bits;
    }
}
