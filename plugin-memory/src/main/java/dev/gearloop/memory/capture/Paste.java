package dev.gearloop.memory.capture;

import static java.util.stream.Collectors.joining;

import dev.gearloop.support.Texts;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a log, a listing or code that a user has pasted into a prompt. Its middle says nothing about them. */
final class Paste {
    private static final int FEWEST_LINES = 25;
    private static final int FEWEST_CHARACTERS = 4_000;
    // Nobody types this many lines, whatever they hold.
    private static final int ALWAYS_PASTED_LINES = 200;
    private static final double MACHINE_SHARE = 0.6;
    private static final double SIGN_SHARE = 0.15;
    private static final int KEPT_AT_EACH_END = 240;
    private static final int PROSE_KEPT_INSIDE = 1_000;
    private static final Pattern LIST_MARK = Pattern.compile("^\\s*(\\d{1,3}[.)]|[-*#]+) ");

    private Paste() {}

    /** Returns the prompt with what was typed around its paste, and the paste's two ends. Without a paste, nothing. */
    static Optional<String> shortened(String prompt) {
        List<String> lines = prompt.lines().toList();
        int[] machineLines = IntStream.range(0, lines.size())
                .filter(index -> isMachineMade(lines, index))
                .toArray();
        if (machineLines.length > 0) {
            int from = machineLines[0];
            int to = machineLines[machineLines.length - 1] + 1;
            int length =
                    lines.subList(from, to).stream().mapToInt(String::length).sum();
            int machineLength = IntStream.of(machineLines)
                    .map(index -> lines.get(index).length())
                    .sum();
            if ((to - from >= FEWEST_LINES || length >= FEWEST_CHARACTERS) && machineLength >= length * MACHINE_SHARE) {
                return Optional.of(shorten(lines, from, to));
            }
        }
        return lines.size() >= ALWAYS_PASTED_LINES
                ? Optional.of(shorten(lines, 1, lines.size() - 1))
                : Optional.empty();
    }

    /** Prose has few digits and signs, and no line of it is its neighbour with other numbers. */
    private static boolean isMachineMade(List<String> lines, int index) {
        String line = LIST_MARK.matcher(lines.get(index)).replaceFirst("").strip();
        long signs = line.chars()
                .filter(character ->
                        character < 128 && !Character.isLetter(character) && " ,.'?!".indexOf(character) < 0)
                .count();
        boolean repeats = IntStream.of(index - 1, index + 1)
                .anyMatch(other -> other >= 0
                        && other < lines.size()
                        && shape(lines.get(other)).equals(shape(lines.get(index))));
        return !line.isEmpty()
                && (signs >= line.length() * SIGN_SHARE
                        || repeats
                        || line.endsWith(";")
                        || line.matches(".*\\w\\(.*[):{]"));
    }

    private static String shape(String line) {
        return line.replaceAll("\\d+", "0");
    }

    private static String shorten(List<String> lines, int from, int to) {
        String paste = String.join("\n", lines.subList(from, to));
        if (paste.length() > 2 * KEPT_AT_EACH_END) {
            String start = paste.substring(0, Texts.boundary(paste, KEPT_AT_EACH_END));
            String end = paste.substring(Texts.boundary(paste, paste.length() - KEPT_AT_EACH_END));
            // What was typed between two pastes.
            String prose = IntStream.range(from, to)
                    .filter(index -> !isMachineMade(lines, index))
                    .mapToObj(lines::get)
                    .filter(line -> !start.contains(line) && !end.contains(line) && !line.isBlank())
                    .distinct()
                    .collect(joining("\n"));
            paste = start + "\n[… most of a paste is left out …]\n"
                    + (prose.isEmpty() ? "" : Texts.omitMiddle(prose, PROSE_KEPT_INSIDE) + "\n[…]\n") + end;
        }
        return Stream.of(lines.subList(0, from), List.of(paste), lines.subList(to, lines.size()))
                .flatMap(List::stream)
                .collect(joining("\n"));
    }
}
