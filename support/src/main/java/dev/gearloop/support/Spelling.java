package dev.gearloop.support;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Helps with mistyped names. */
public final class Spelling {
    private static final int MAX_NAME_LENGTH = 80;
    private static final int MAX_NAMES_LISTED = 12;

    private Spelling() {}

    /** Says that a name is unknown, with the nearest known one or, if none is near, all of a few. */
    public static String unknown(String kind, String typed, Collection<String> known) {
        String name = shortened(typed);
        String others =
                known.isEmpty() || known.size() > MAX_NAMES_LISTED ? "" : " (known: " + String.join(", ", known) + ")";
        String hint = nearest(name, known)
                .map(nearest -> " (did you mean '" + nearest + "'?)")
                .orElse(others);
        return "unknown " + kind + " '" + name + "'" + hint;
    }

    /** Returns the known name of which another could be a misspelling. */
    public static Optional<String> nearest(String typed, Collection<String> known) {
        String name = shortened(typed);
        ToIntFunction<String> distance =
                other -> LevenshteinDistance.getDefaultInstance().apply(fold(name), fold(other));
        return known.stream()
                .min(Comparator.comparingInt(distance))
                .filter(nearest -> distance.applyAsInt(nearest) <= Math.max(2, name.length() / 3));
    }

    /** Drops what differs between {@code apiKey}, {@code API_KEY} and {@code api-key}. */
    public static String fold(String name) {
        return name.replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
    }

    private static String shortened(String name) {
        return name.length() > MAX_NAME_LENGTH ? name.substring(0, MAX_NAME_LENGTH) + "…" : name;
    }
}
