package dev.gearloop.memory.retrieval;

/**
 * How close an entry is to a query, as cosines: about 0 for unrelated texts, and 1 for the same.
 *
 * @param previous of the message before it; 0 if there is none
 * @param next of the message after it; 0 if there is none
 * @param background what entries reach by chance, which grows with their number
 */
public record MeaningMatch(double own, double previous, double next, double background) {
    /** The background in a small store. */
    public static final double LEAST_BACKGROUND = 0.1;
}
