package dev.gearloop.cli.chat;

import static java.util.stream.Collectors.joining;

import dev.gearloop.core.program.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.text.WordUtils;
import org.jline.utils.AttributedString;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Draws a card with characters. */
record CardText(int width) {
    private static final int BAR_WIDTH = 30;
    private static final int NARROWEST_COLUMN = 8;
    private static final String GAP = "  ";

    /** Returns the card that the metadata is, if it is one. */
    Optional<String> draw(JsonNode meta) {
        if (!meta.path("type").equals(StringNode.valueOf("card"))) {
            return Optional.empty();
        }
        List<String> lines = new ArrayList<>(List.of("┌ " + text(meta.path("title"))));
        meta.path("blocks").forEach(block -> block(block).forEach(line -> lines.add(("│ " + line).stripTrailing())));
        return Optional.of(String.join("\n", lines) + "\n└");
    }

    private Stream<String> block(JsonNode block) {
        return switch (text(block.path("type"))) {
            case "text" -> wrap(text(block.path("text")), width - 2).stream();
            case "terminal" -> text(block.path("output")).lines();
            case "figures" ->
                table(block.path("figures")
                        .valueStream()
                        .map(figure -> List.of(text(figure.path("label")), text(figure.path("value"))))
                        .toList());
            case "bars" -> bars(block.path("bars"));
            case "table" ->
                table(Stream.concat(
                                Stream.of(block.path("columns")),
                                block.path("rows").valueStream().map(row -> row.path("cells")))
                        .map(cells -> cells.valueStream().map(CardText::text).toList())
                        .toList());
            case "actions" -> block.path("actions").valueStream().map(CardText::action);
            default -> Stream.of();
        };
    }

    private Stream<String> bars(JsonNode bars) {
        double longest = Math.max(
                1,
                bars.valueStream()
                        .mapToLong(bar -> bar.path("value").asLong(0))
                        .max()
                        .orElse(0));
        List<List<String>> rows = new ArrayList<>();
        for (JsonNode bar : bars) {
            int length = (int) Math.ceil(Math.max(0, bar.path("value").asLong(0)) / longest * BAR_WIDTH);
            rows.add(List.of(text(bar.path("label")), text(bar.path("value")), "█".repeat(length)));
        }
        return table(rows);
    }

    /** Returns a row's lines: as many as its longest cell takes when it is wrapped. */
    private static Stream<String> row(List<String> cells, int[] widths) {
        List<List<String>> wrapped = IntStream.range(0, cells.size())
                .mapToObj(column -> wrap(cells.get(column), widths[column]))
                .toList();
        int height = wrapped.stream().mapToInt(List::size).max().orElse(0);
        List<String> lines = new ArrayList<>();
        for (int line = 0; line < height; line++) {
            StringJoiner parts = new StringJoiner(GAP);
            for (int column = 0; column < cells.size(); column++) {
                String part =
                        line < wrapped.get(column).size() ? wrapped.get(column).get(line) : "";
                parts.add(part + " ".repeat(Math.max(0, widths[column] - columns(part))));
            }
            lines.add(parts.toString());
        }
        return lines.stream();
    }

    private Stream<String> table(List<List<String>> rows) {
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths[column] = Math.max(
                        widths[column],
                        row.get(column)
                                .lines()
                                .mapToInt(CardText::columns)
                                .max()
                                .orElse(0));
            }
        }
        while (IntStream.of(widths).sum() + GAP.length() * widths.length > width
                && NumberUtils.max(widths) > NARROWEST_COLUMN) {
            widths[ArrayUtils.indexOf(widths, NumberUtils.max(widths))]--;
        }
        return rows.stream().flatMap(row -> row(row, widths));
    }

    private static List<String> wrap(String text, int limit) {
        return text.lines()
                .flatMap(line -> columns(line) <= limit
                        ? Stream.of(line)
                        : WordUtils.wrap(line, limit, "\n", false)
                                .lines()
                                .flatMap(part ->
                                        new AttributedString(part).columnSplitLength(Math.max(2, limit)).stream())
                                .map(Object::toString))
                .toList();
    }

    private static String action(JsonNode action) {
        String preset = action.path("arguments")
                .propertyStream()
                .map(argument -> " " + argument.getKey() + "=" + argument.getValue())
                .collect(joining());
        String asked = action.path("ask")
                .valueStream()
                .map(name -> " " + text(name) + "=…")
                .collect(joining());
        return text(action.path("label")) + ": /" + text(action.path("tool")) + preset + asked;
    }

    private static int columns(String text) {
        return new AttributedString(text).columnLength();
    }

    private static String text(JsonNode node) {
        return Streams.printable(node.isString() ? node.asString() : node.toString())
                .replace("\t", "    ");
    }
}
