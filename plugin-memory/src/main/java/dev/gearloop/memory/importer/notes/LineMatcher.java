package dev.gearloop.memory.importer.notes;

import static java.util.Objects.requireNonNull;

import dev.gearloop.memory.retrieval.TextAnalyzer;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Works out which of a note's present lines goes on from which earlier one. It matches one note. */
final class LineMatcher {
    private static final int REACH = 25;
    private static final int MAX_IN_PLACE_OF_ERASED = 3;
    private static final double EDITED = 0.5;
    private static final double EDITED_IN_PLACE = 0.2;
    // A wrong match with a line that the user overruled keeps a new line out, so it takes more.
    private static final double OVERRULED_AND_EDITED = 0.6;

    /**
     * What an earlier line said.
     *
     * @param terms empty if it is erased or gone
     */
    record Earlier(Set<String> terms, boolean overruled, boolean erased) {}

    /** Looks an earlier line up. */
    interface Lookup {
        Earlier of(KnownNotes.Line line) throws IOException;
    }

    private final List<KnownNotes.Line> before;
    private final List<NoteLine> now;
    private final Map<Integer, Integer> positions = new HashMap<>();
    private final Map<Integer, KnownNotes.Line> matches = new HashMap<>();
    private final BitSet used = new BitSet();
    private final Map<Integer, Earlier> lookedUp = new HashMap<>();

    LineMatcher(List<KnownNotes.Line> before, List<NoteLine> now) {
        this.before = before;
        this.now = now;
    }

    /** Returns the earlier line for each index of a present one that has any. */
    Map<Integer, KnownNotes.Line> match(Departures departures, Lookup lookup, TextAnalyzer analyzer)
            throws IOException {
        matchEqual(KnownNotes.Line::id, NoteLine::id);
        matchEqual(KnownNotes.Line::id, NoteLine::formerId);
        matchEqual(KnownNotes.Line::body, NoteLine::fingerprint);
        Set<String> moved = new HashSet<>();
        for (int index = 0; index < now.size(); index++) {
            Optional<KnownNotes.Line> line = matches.containsKey(index)
                    ? Optional.empty()
                    : departures.movedLine(now.get(index).fingerprint());
            if (line.isPresent() && moved.add(line.get().id())) {
                matches.put(index, line.get());
            }
        }
        matchEdited(REACH, EDITED, lookup, analyzer);
        matchMovedAndEdited(departures.overruled(), analyzer);
        matchInPlaceOfErased(lookup);
        matchEdited(0, EDITED_IN_PLACE, lookup, analyzer);
        return matches;
    }

    private void matchEqual(Function<KnownNotes.Line, String> earlierKey, Function<NoteLine, String> presentKey) {
        Map<String, Deque<Integer>> free = new HashMap<>();
        for (int position = used.nextClearBit(0);
                position < before.size();
                position = used.nextClearBit(position + 1)) {
            free.computeIfAbsent(earlierKey.apply(before.get(position)), key -> new ArrayDeque<>())
                    .add(position);
        }
        for (int index = 0; index < now.size(); index++) {
            Deque<Integer> equal = free.get(presentKey.apply(now.get(index)));
            if (!matches.containsKey(index) && equal != null && !equal.isEmpty()) {
                pair(index, equal.pop());
            }
        }
    }

    /** Compares each line with the few that stood where it stands now. */
    private void matchEdited(int reach, double least, Lookup lookup, TextAnalyzer analyzer) throws IOException {
        int expected = 0;
        int left = before.size() - used.cardinality();
        for (int index = 0; index < now.size() && left > 0; index++) {
            if (!matches.containsKey(index)) {
                Set<String> terms = new HashSet<>(analyzer.terms(now.get(index).body()));
                int best = -1;
                double highest = 0;
                int last = Math.min(before.size() - 1, expected + reach);
                for (int position = Math.max(0, expected - reach); position <= last; position++) {
                    double likeness = used.get(position) ? 0 : likeness(earlier(position, lookup), terms);
                    if (likeness >= least && likeness > highest) {
                        best = position;
                        highest = likeness;
                    }
                }
                if (best >= 0) {
                    pair(index, best);
                    left--;
                }
            }
            expected = positions.getOrDefault(index, expected - 1) + 1;
        }
    }

    private void matchMovedAndEdited(Map<KnownNotes.Line, Set<String>> overruled, TextAnalyzer analyzer) {
        for (int index = 0; index < now.size() && !overruled.isEmpty(); index++) {
            if (!matches.containsKey(index)) {
                Set<String> terms = new HashSet<>(analyzer.terms(now.get(index).body()));
                for (Map.Entry<KnownNotes.Line, Set<String>> line : overruled.entrySet()) {
                    if (likeness(new Earlier(line.getValue(), /* overruled= */ true, /* erased= */ false), terms) > 0) {
                        matches.putIfAbsent(index, line.getKey());
                    }
                }
            }
        }
    }

    /** Nothing is left of an erased line to compare with, so any of the few lines that took its place may give it away. */
    private void matchInPlaceOfErased(Lookup lookup) throws IOException {
        int start = 0;
        int gap = 0;
        for (int index = 0; index <= now.size(); index++) {
            if (index < now.size() && !positions.containsKey(index)) {
                continue;
            }
            List<Integer> added = IntStream.range(start, index)
                    .boxed()
                    .filter(line -> !matches.containsKey(line))
                    .toList();
            for (int position = gap; position < before.size() && !used.get(position) && !added.isEmpty(); position++) {
                if (added.size() <= MAX_IN_PLACE_OF_ERASED
                        && earlier(position, lookup).erased()) {
                    for (int line : added) {
                        pair(line, position);
                    }
                    break;
                }
            }
            start = index + 1;
            gap = positions.getOrDefault(index, 0) + 1;
        }
    }

    private static double likeness(Earlier earlier, Set<String> terms) {
        double shared = 2.0
                * terms.stream().filter(earlier.terms()::contains).count()
                / Math.max(1, terms.size() + earlier.terms().size());
        return earlier.overruled() && shared < OVERRULED_AND_EDITED ? 0 : shared;
    }

    private Earlier earlier(int position, Lookup lookup) throws IOException {
        if (!lookedUp.containsKey(position)) {
            lookedUp.put(position, lookup.of(before.get(position)));
        }
        return requireNonNull(lookedUp.get(position));
    }

    private void pair(int index, int position) {
        matches.put(index, before.get(position));
        positions.put(index, position);
        used.set(position);
    }
}
