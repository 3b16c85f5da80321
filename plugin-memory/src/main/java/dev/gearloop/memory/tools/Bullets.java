package dev.gearloop.memory.tools;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Lists in a tool's text. */
final class Bullets {
    private Bullets() {}

    /** Returns each item as a bullet on a new line. */
    static String of(List<String> items) {
        return items.stream().map(item -> "\n- " + item).collect(joining());
    }
}
