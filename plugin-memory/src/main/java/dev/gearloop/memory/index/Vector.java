package dev.gearloop.memory.index;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A vector in two compact forms: a byte for each dimension, and the signs alone. The number of signs in which two
 * vectors differ estimates their angle, and is some fifty times cheaper to find than their cosine.
 */
final class Vector {
    // A row on disk has its signs in groups of this many longs.
    private static final int GROUP = 3;

    private final byte[] values;

    Vector(byte[] values) {
        this.values = values;
    }

    /** Takes a model's output, and the direction that all of the model's outputs share, which is removed. */
    static Vector of(float[] output, List<Float> centre) {
        float[] centred = normalised(output);
        float largest = Float.MIN_NORMAL;
        for (int index = 0; index < centred.length; index++) {
            centred[index] -= centre.get(index);
            largest = Math.max(largest, Math.abs(centred[index]));
        }
        byte[] values = new byte[centred.length];
        for (int index = 0; index < centred.length; index++) {
            values[index] = (byte) Math.round(centred[index] / largest * Byte.MAX_VALUE);
        }
        return new Vector(values);
    }

    /**
     * Estimates that shared direction from the vectors of unrelated texts. Some models give any two texts a cosine of
     * 0.8; without it, all models are near 0 there, and one threshold serves them.
     */
    static List<Float> centreOf(List<float[]> unrelated) {
        int count = unrelated.size();
        double[] mean = mean(unrelated);
        double squaredLength = Arrays.stream(mean).map(value -> value * value).sum();
        // The mean of a few vectors is longer than that of all, whose square is the mean cosine of two different ones.
        double meanCosine = (count * squaredLength - 1) / (count - 1);
        double shrink = meanCosine <= 0 ? 0 : meanCosine / squaredLength;
        return Arrays.stream(mean).mapToObj(value -> (float) (value * shrink)).toList();
    }

    /** Returns the direction from the mean of some of a model's outputs to that of others. */
    static Vector between(List<float[]> from, List<float[]> to) {
        double[] start = mean(from);
        double[] end = mean(to);
        float[] direction = new float[start.length];
        for (int index = 0; index < direction.length; index++) {
            direction[index] = (float) (end[index] - start[index]);
        }
        return of(direction, Collections.nCopies(direction.length, 0f));
    }

    /** Returns how many longs hold the signs. They fill whole groups. */
    static int signWords(int dimensions) {
        return (dimensions + GROUP * Long.SIZE - 1) / (GROUP * Long.SIZE) * GROUP;
    }

    byte[] values() {
        return values;
    }

    long[] signs() {
        long[] signs = new long[signWords(values.length)];
        for (int index = 0; index < values.length; index++) {
            signs[index / Long.SIZE] |= values[index] > 0 ? 1L << index : 0;
        }
        return signs;
    }

    double cosine(Vector other) {
        byte[] theirs = other.values;
        int product = 0;
        int own = 0;
        int their = 0;
        for (int index = 0; index < values.length; index++) {
            product += values[index] * theirs[index];
            own += values[index] * values[index];
            their += theirs[index] * theirs[index];
        }
        return product == 0 ? 0 : product / Math.sqrt((double) own * their);
    }

    private static double[] mean(List<float[]> outputs) {
        double[] mean = new double[outputs.get(0).length];
        for (float[] output : outputs) {
            float[] unit = normalised(output);
            Arrays.setAll(mean, index -> mean[index] + unit[index] / outputs.size());
        }
        return mean;
    }

    private static float[] normalised(float[] vector) {
        double squares = 0;
        for (float value : vector) {
            squares += value * value;
        }
        float length = (float) Math.max(Math.sqrt(squares), Float.MIN_NORMAL);
        float[] unit = new float[vector.length];
        for (int index = 0; index < unit.length; index++) {
            unit[index] = vector[index] / length;
        }
        return unit;
    }
}
