package dev.gearloop.memory.importer.markdown;

import static java.util.stream.Collectors.joining;

import dev.gearloop.support.Texts;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.node.Node;

/** Turns a table into a line for each row, in which every cell has its column's name. */
final class Tables {
    private static final int MAX_COLUMN_NAME = 120;

    private Tables() {}

    static List<String> rowsOf(Node table, Function<Node, String> source) {
        List<List<String>> rows = BlockCutter.childrenOf(table).stream()
                .flatMap(section -> BlockCutter.childrenOf(section).stream())
                .map(row -> cellsOf(row, source))
                .toList();
        List<String> columns = rows.get(0);
        return rows.size() == 1
                ? List.of(String.join("; ", columns))
                : rows.stream().skip(1).map(cells -> line(columns, cells)).toList();
    }

    private static List<String> cellsOf(Node row, Function<Node, String> source) {
        return Stream.iterate(row.getFirstChild(), Objects::nonNull, Node::getNext)
                .map(cell -> cell.getSourceSpans().isEmpty()
                        ? ""
                        : source.apply(cell).replace("\\|", "|"))
                .toList();
    }

    private static String line(List<String> columns, List<String> cells) {
        return IntStream.range(0, cells.size())
                .filter(index -> !cells.get(index).isEmpty())
                .mapToObj(index -> columns.get(index).isEmpty()
                        ? cells.get(index)
                        : Texts.shorten(columns.get(index), MAX_COLUMN_NAME) + ": " + cells.get(index))
                .collect(joining("; "));
    }
}
