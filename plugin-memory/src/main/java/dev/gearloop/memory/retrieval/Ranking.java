package dev.gearloop.memory.retrieval;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Adjusts a match's score by what its words alone do not say. */
public final class Ranking {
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
    private final ZoneId zone;
    private final Map<String, Double> weights;
    private final double totalWeight;
    private final Optional<NamedDate> date;
    private final Map<String, Boolean> namedSpeakers = new HashMap<>();

    public Ranking(String query, Map<String, Double> weights, Clock clock) {
        words = spaced(query);
        asksWhen = ASKS_WHEN.matcher(words).lookingAt();
        this.weights = weights;
        zone = clock.getZone();
        totalWeight = weights.values().stream().mapToDouble(Double::doubleValue).sum();
        date = NamedDate.in(query, LocalDate.now(clock));
    }

    public double score(Hit hit) {
        Entry entry = hit.stored().entry();
        double score = hit.score();
        if (entry.has(Entry.PINNED)) {
            score *= PINNED;
        }
        if (date.filter(named -> named.covers(entry.day(zone))).isPresent()) {
            score *= NAMED_DATE;
        }
        return score * (hit.stored().layer() == Layer.EPISODIC ? episodeFactor(entry) : coverageFactor(hit));
    }

    /** A fact that has every searched term counts three times as much as one that has few. */
    private double coverageFactor(Hit hit) {
        double coverage = hit.terms().stream()
                        .mapToDouble(term -> weights.getOrDefault(term, 0.0))
                        .sum()
                / totalWeight;
        return 1 + 2 * coverage * coverage;
    }

    private double episodeFactor(Entry episode) {
        double factor = Math.pow(Math.min(1, episode.text().length() / FULL_LENGTH), LENGTH_EFFECT);
        if (episode.text().endsWith("?")) {
            factor *= MERE_QUESTION;
        }
        if (asksWhen && TIME_WORD.matcher(episode.text()).find()) {
            factor *= TELLS_A_TIME;
        }
        if (episode.isByUser()) {
            factor *= USERS_OWN_WORDS;
        }
        if (episode.get(Entry.SPEAKER).filter(this::isNamed).isPresent()) {
            factor *= NAMED_SPEAKER;
        }
        return factor;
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
