package dev.gearloop.memory.search;

import dev.gearloop.support.Texts;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The part of a long entry that a search is about. */
final class Snippet {
    private static final int WHOLE_UP_TO = 1_000;
    private static final int LENGTH = 400;

    private Snippet() {}

    static String of(String text, Set<String> terms, Function<String, List<String>> analyzer) {
        if (text.length() <= WHOLE_UP_TO) {
            return text;
        }
        int best = 0;
        long most = 0;
        for (int start = 0; start < text.length(); start += LENGTH / 2) {
            long found = analyzer.apply(window(text, start)).stream()
                    .distinct()
                    .filter(terms::contains)
                    .count();
            if (found > most) {
                most = found;
                best = start;
            }
        }
        return (best > 0 ? "…" : "") + window(text, best) + (best + LENGTH < text.length() ? "…" : "");
    }

    private static String window(String text, int start) {
        return text.substring(
                Texts.boundary(text, start), Texts.boundary(text, Math.min(text.length(), start + LENGTH)));
    }
}
