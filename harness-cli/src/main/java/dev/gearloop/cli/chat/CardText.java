package dev.gearloop.cli.chat;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.gearloop.core.program.Streams;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.text.WordUtils;
import org.jline.utils.AttributedString;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Draws a card with characters. */
record CardText(int width, ZoneId zone) {
    private static final String LEVELS = " ▁▂▃▄▅▆▇█";
    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern("EEE d MMM uuuu HH:mm", Locale.ENGLISH);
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
            case "terminal" -> text(block.path("output")).lines();
            case "figures" ->
                table(block.path("figures")
                        .valueStream()
                        .map(figure -> List.of(
                                text(figure.path("label")),
                                figure.has("at") ? time(figure.path("at")) : text(figure.path("value"))))
                        .toList());
            case "bars" -> bars(block.path("bars"));
            case "table" ->
                table(Stream.concat(
                                Stream.of(block.path("columns")),
                                block.path("rows").valueStream().map(row -> row.path("cells")))
                        .map(cells -> cells.valueStream().map(CardText::text).toList())
                        .toList());
            case "actions" -> block.path("actions").valueStream().map(CardText::action);
            case "heading" -> Stream.of("", text(block.path("text")) + ":");
            case "notice" ->
                paragraph((text(block.path("tone")).matches("warning|bad") ? "! " : "") + text(block.path("text")));
            case "progress" -> progress(block);
            case "chart" -> chart(block);
            case "filters" -> block.path("filters").valueStream().flatMap(filter -> paragraph(filter(filter)));
            case "list" -> block.path("items").valueStream().flatMap(this::item);
            default -> paragraph(text(block.path("text")));
        };
    }

    private Stream<String> paragraph(String text) {
        return wrap(text, width - 2).stream();
    }

    private Stream<String> progress(JsonNode block) {
        long total = block.path("total").asLong(0);
        int filled =
                (int) Math.max(0, Math.min(BAR_WIDTH, block.path("done").asLong(0) * BAR_WIDTH / Math.max(1, total)));
        return Stream.concat(
                paragraph(text(block.path("text"))),
                total <= 0 ? Stream.of() : Stream.of("█".repeat(filled) + "░".repeat(BAR_WIDTH - filled)));
    }

    private Stream<String> chart(JsonNode chart) {
        List<Long> values = chart.path("points")
                .valueStream()
                .map(point -> Math.max(0, point.path("value").asLong(0)))
                .toList();
        double highest = Math.max(1, values.stream().max(Long::compare).orElse(0L));
        String columns = values.stream()
                .map(value -> String.valueOf(LEVELS.charAt((int) Math.ceil(value / highest * (LEVELS.length() - 1)))))
                .collect(joining());
        String span = text(chart.at("/points/0/day")) + " " + columns + " "
                + text(chart.path("points").path(values.size() - 1).path("day"));
        return Stream.concat(paragraph(text(chart.path("text"))), paragraph(span));
    }

    private static String filter(JsonNode filter) {
        String choices = filter.path("choices")
                .valueStream()
                .map(choice -> text(choice.path("value")))
                .filter(value -> !value.isEmpty())
                .collect(joining(", "));
        return text(filter.path("label")) + ": " + text(filter.path("argument")) + "="
                + StringUtils.defaultIfEmpty(text(filter.path("value")), "…")
                + (choices.isEmpty() ? "" : " (" + choices + ")");
    }

    private Stream<String> item(JsonNode item) {
        String body = text(item.path("text"));
        for (JsonNode word : item.path("highlights")) {
            body = body.replaceAll("(?U)\\b" + Pattern.quote(text(word)) + "\\b", "*$0*");
        }
        String remarks = Stream.of(
                        item.path("badges").valueStream().map(badge -> "[" + text(badge.path("text")) + "]"),
                        item.path("details")
                                .valueStream()
                                .map(detail -> (text(detail.path("text")) + " " + time(detail.path("at"))).strip()),
                        item.path("session").stringValueOpt().stream().map(id -> "/session " + Streams.printable(id)))
                .flatMap(part -> part)
                .collect(joining(" · "));
        // One command is enough where it leads to the others.
        Stream<JsonNode> actions = item.has("opens")
                ? Stream.of(item.path("opens"))
                : item.path("actions").valueStream();
        List<String> lines = Stream.concat(
                        Stream.of(text(item.path("title")), body, remarks), actions.map(CardText::action))
                .flatMap(part -> wrap(part, width - 4).stream())
                .toList();
        return IntStream.range(0, lines.size()).mapToObj(line -> (line == 0 ? "• " : "  ") + lines.get(line));
    }

    private String time(JsonNode at) {
        try {
            return MOMENT.format(Instant.parse(text(at)).atZone(zone));
        } catch (DateTimeException notATime) {
            return text(at);
        }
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
        Map<Boolean, List<JsonNode>> fields = action.path("fields")
                .valueStream()
                // A field that steers others is no argument.
                .filter(field -> action.findValues("when").stream()
                        .noneMatch(when -> when.path("argument").equals(field.path("argument"))))
                .collect(Collectors.partitioningBy(field -> field.has("when")));
        String asked = action.path("ask")
                        .valueStream()
                        .map(name -> " " + text(name) + "=…")
                        .collect(joining())
                + arguments(requireNonNull(fields.get(false)), " ")
                + arguments(requireNonNull(fields.get(true)), "|");
        return text(action.path("label")) + ": /" + text(action.path("tool")) + preset + asked
                + (action.has("confirm") ? "  (" + text(action.path("confirm")) + ")" : "");
    }

    private static String arguments(List<JsonNode> fields, String between) {
        return fields.isEmpty()
                ? ""
                : fields.stream()
                        .map(field -> StringUtils.substringBefore(text(field.path("argument")), '.') + "=…")
                        .distinct()
                        .collect(joining(between, " ", ""));
    }

    private static int columns(String text) {
        return new AttributedString(text).columnLength();
    }

    private static String text(JsonNode node) {
        return Streams.printable(node.isString() ? node.asString() : node.toString())
                .replace("\t", "    ");
    }
}
