package dev.gearloop.memory.retrieval;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fuses what words and meaning say of each candidate, and adjusts that by what neither says. */
public final class Ranking {
    private static final double MEANING = 1.6;
    private static final double PREVIOUS_MESSAGE = 0.4;
    private static final double NEXT_MESSAGE = 0.2;
    // Nearest is not relevant: an entry that has none of the words must be at least this close.
    private static final double LEAST_CLOSENESS = 0.3;
    private static final double LEAST_LEAD = 0.1;

    private static final double NAMED_SPEAKER = 1.4;
    private static final double NAMED_DATE = 2.4;
    private static final double SOON_AFTER_NAMED_DATE = 2;
    private static final double USERS_OWN_WORDS = 1.5;
    private static final double PINNED = 1.2;
    // "Thanks!" matches through its neighbours, but says nothing itself.
    private static final double LENGTH_EFFECT = 0.2;
    private static final double FULL_LENGTH = 300;

    private static final double MERE_QUESTION = 0.9;
    // Asking often must not bury the answer, so further questions come after everything else.
    private static final int LEADING_QUESTIONS = 2;
    private static final double TELLS_A_TIME = 1.3;
    private static final Pattern ASKS_WHEN = Pattern.compile(" (when|how long|what (year|month|day|date|time)) ");
    private static final Pattern TIME_WORD = Pattern.compile(
            "(?i)\\b(yesterday|today|tomorrow|tonight|ago|last|next|since|\\d{4}|(mon|tues|wednes|thurs|fri|satur|sun)days?|weeks?|weekend|months?|years?)\\b");

    private final String words;
    private final boolean asksWhen;
    private final ZoneId zone;
    private final Optional<NamedDate> date;
    private final Map<String, Boolean> namedSpeakers = new HashMap<>();

    /** {@code date} is the time that the query names, if any. */
    public Ranking(String query, Optional<NamedDate> date, ZoneId zone) {
        words = spaced(query);
        asksWhen = ASKS_WHEN.matcher(words).lookingAt();
        this.zone = zone;
        this.date = date;
    }

    /**
     * Takes candidates with their scores by words, and returns the relevant ones, the best first, one for each message.
     *
     * @param singleWord whether the query is one word, so that entries which have just that word come before all others
     */
    public List<Hit> order(List<Hit> candidates, boolean singleWord) {
        double bestByWords = candidates.stream().mapToDouble(Hit::score).max().orElse(0);
        // The best match by words says little if even that lacks most of them.
        double trust = Math.sqrt(candidates.stream()
                .mapToDouble(hit -> hit.words().shareOfAll())
                .max()
                .orElse(0));
        double typicalMeaning = candidates.stream()
                .flatMap(hit -> hit.meaning().stream())
                .mapToDouble(Ranking::meaningScore)
                .max()
                .orElse(0);
        Set<String> seen = new HashSet<>();
        return withQuestionsHeldBack(candidates.stream()
                .filter(hit -> hit.score() > 0
                        || hit.meaning().filter(Ranking::isClose).isPresent())
                .map(hit -> {
                    double byWords = hit.score() == 0 ? 0 : hit.score() / bestByWords;
                    // An entry that is not embedded yet is taken to be as close as its words suggest.
                    double byMeaning = hit.meaning()
                            .map(Ranking::meaningScore)
                            .orElse(typicalMeaning * byWords * hit.words().shareOfAll());
                    return hit.withScore((trust * byWords + MEANING * byMeaning) * factor(hit));
                })
                .sorted(Comparator.<Hit, Boolean>comparing(
                                hit -> singleWord && !hit.words().exact().isEmpty())
                        .thenComparingDouble(Hit::score)
                        .thenComparing(hit -> hit.stored().entry().at())
                        .reversed())
                .filter(hit -> seen.add(hit.messageId()))
                .toList());
    }

    private static List<Hit> withQuestionsHeldBack(List<Hit> bestFirst) {
        List<Hit> ordered = new ArrayList<>();
        List<Hit> heldBack = new ArrayList<>();
        int questions = 0;
        for (Hit hit : bestFirst) {
            if (onlyAsks(hit.stored()) && ++questions > LEADING_QUESTIONS) {
                heldBack.add(hit);
            } else {
                ordered.add(hit);
            }
        }
        ordered.addAll(heldBack);
        return ordered;
    }

    private static boolean onlyAsks(StoredEntry stored) {
        if (stored.layer() != Layer.EPISODIC) {
            return false;
        }
        Wording wording = Wording.of(stored.entry().body());
        return wording.asks() && !wording.statesSomething();
    }

    private static boolean isClose(MeaningMatch match) {
        return match.own() >= Math.max(LEAST_CLOSENESS, match.background() + LEAST_LEAD);
    }

    private static double meaningScore(MeaningMatch match) {
        return Math.max(0, match.own() - match.background())
                + PREVIOUS_MESSAGE * Math.max(0, match.previous() - match.background())
                + NEXT_MESSAGE * Math.max(0, match.next() - match.background());
    }

    private double factor(Hit hit) {
        Entry entry = hit.stored().entry();
        double factor = entry.has(Entry.PINNED) ? PINNED : 1;
        if (date.isPresent() && date.get().isToldOn(entry.day(zone))) {
            factor *= date.get().includes(entry.day(zone)) ? NAMED_DATE : SOON_AFTER_NAMED_DATE;
        }
        return factor * (hit.stored().layer() == Layer.EPISODIC ? episodeFactor(entry) : coverageFactor(hit));
    }

    /** A fact that has every searched term counts three times as much as one that has few. */
    private static double coverageFactor(Hit hit) {
        double coverage = (hit.words().shareOfKnown() + hit.words().shareOfAll()) / 2;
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
