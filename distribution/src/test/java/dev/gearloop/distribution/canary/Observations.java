package dev.gearloop.distribution.canary;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Everything that left the program during a history, and to whom it was shown. Thread-safe. */
final class Observations {
    /** Who read a text. A model that learns belongs to no place. */
    record Seen(String place, boolean confined, String text) {
        static final String LEARNER = "the model that learns";
    }

    final List<Canary> canaries = new CopyOnWriteArrayList<>();
    final List<Seen> seen = new CopyOnWriteArrayList<>();
    /** Each project's mode now. */
    final Map<String, Canary.Mode> modes = new ConcurrentHashMap<>();
    /** What the remote and the model that learns had when a rule was added midway. */
    volatile String pushedBeforeTheRule = "";

    volatile String learntBeforeTheRule = "";

    String shownToTheLearner() {
        return seen.stream()
                .filter(read -> read.place().equals(Seen.LEARNER))
                .map(Seen::text)
                .collect(joining("\n"));
    }
}
