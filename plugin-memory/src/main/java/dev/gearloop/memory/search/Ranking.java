package dev.gearloop.memory.search;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.index.LuceneSearcher;
import java.time.Clock;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Adjusts a match's score by what its words alone do not say. */
final class Ranking {
    private static final double NAMED_SPEAKER = 1.4;
    private static final double NAMED_DATE = 2;
    private static final double USERS_OWN_WORDS = 1.3;
    private static final double PINNED = 1.2;
    // "Thanks!" matches through its neighbours, but says nothing itself.
    private static final double LENGTH_EFFECT = 0.2;
    private static final double FULL_LENGTH = 300;

    private static final double MERE_QUESTION = 0.9;
    private static final double TELLS_A_TIME = 1.3;
    private static final Pattern ASKS_WHEN = Pattern.compile(" (when|how long|what (year|month|day|date|time)) ");
    private static final Pattern TIME_WORD = Pattern.compile(
            "(?i)\\b(yesterday|today|tomorrow|tonight|ago|last|next|since|\\d{4}|(mon|tues|wednes|thurs|fri|satur|sun)days?|weeks?|weekend|months?|years?)\\b");

    private final String words;
    private final boolean asksWhen;
    private final Map<String, Double> weights;
    private final double totalWeight;
    private final Optional<NamedDate> date;
    private final Map<String, Boolean> namedSpeakers = new HashMap<>();

    Ranking(String query, Map<String, Double> weights, Clock clock) {
        words = spaced(query);
        asksWhen = ASKS_WHEN.matcher(words).lookingAt();
        this.weights = weights;
        totalWeight = weights.values().stream().mapToDouble(Double::doubleValue).sum();
        date = NamedDate.in(query, LocalDate.now(clock));
    }

    double score(LuceneSearcher.Match match) {
        Entry entry = match.stored().entry();
        double score = match.score()
                * (entry.has(Entry.PINNED) ? PINNED : 1)
                * (date.filter(named -> named.covers(entry.day())).isPresent() ? NAMED_DATE : 1);
        if (match.stored().layer() != Layer.EPISODIC) {
            double coverage = match.terms().stream()
                            .mapToDouble(term -> weights.getOrDefault(term, 0.0))
                            .sum()
                    / totalWeight;
            return score * (1 + 2 * coverage * coverage);
        }
        score *= entry.text().endsWith("?") ? MERE_QUESTION : 1;
        score *= asksWhen && TIME_WORD.matcher(entry.text()).find() ? TELLS_A_TIME : 1;
        score *= Math.pow(Math.min(1, entry.text().length() / FULL_LENGTH), LENGTH_EFFECT);
        return score
                * (entry.isByUser() ? USERS_OWN_WORDS : 1)
                * (entry.get(Entry.SPEAKER).filter(this::isNamed).isPresent() ? NAMED_SPEAKER : 1);
    }

    private boolean isNamed(String speaker) {
        return namedSpeakers.computeIfAbsent(
                speaker,
                name -> Stream.of(spaced(name).strip().split(" "))
                        .anyMatch(part -> part.length() > 1 && words.contains(" " + part + " ")));
    }

    private static String spaced(String text) {
        return " " + text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", " ") + " ";
    }
}
