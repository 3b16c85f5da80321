package dev.gearloop.support;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the values in a Markdown table's columns of passwords or keys. */
final class SecretColumns {
    private static final Pattern HEADING =
            Pattern.compile("[\\s*`]*(?:\\p{L}{1,20}[ _-])?" + SecretRules.NAME + "[\\s*`]*");
    private static final Pattern RULER = Pattern.compile("[\\s|:]*+-[\\s|:-]*+");
    private static final Pattern VALUE =
            Pattern.compile("[\\s`]*+" + SecretRules.NO_REFERENCE + "(" + SecretRules.ODD_WORD + ")[\\s`]*+");

    private SecretColumns() {}

    static Redaction redact(String text) {
        String[] lines = text.split("\n", -1);
        Map<Integer, String> columns = Map.of();
        int count = 0;
        for (int number = 1; number < lines.length; number++) {
            if (!lines[number].contains("|")) {
                columns = Map.of();
            } else if (RULER.matcher(lines[number]).matches()) {
                columns = secretColumns(lines[number - 1]);
            } else if (!columns.isEmpty()) {
                String[] cells = cells(lines[number]);
                count += redact(cells, columns);
                lines[number] = String.join("|", cells);
            }
        }
        return new Redaction(count == 0 ? text : String.join("\n", lines), count);
    }

    private static int redact(String[] cells, Map<Integer, String> columns) {
        int count = 0;
        for (int column = 0; column < cells.length; column++) {
            String heading = columns.get(column);
            Matcher value = VALUE.matcher(cells[column]);
            if (heading != null && value.matches() && !HarmlessValues.isHarmless(heading, value.group(1))) {
                cells[column] = cells[column].replace(value.group(1), Redaction.MARK);
                count++;
            }
        }
        return count;
    }

    /** Returns the headings that name a secret, by their column. */
    private static Map<Integer, String> secretColumns(String headings) {
        Map<Integer, String> columns = new HashMap<>();
        String[] cells = cells(headings);
        for (int column = 0; column < cells.length; column++) {
            if (HEADING.matcher(cells[column]).matches()) {
                columns.put(column, cells[column].strip());
            }
        }
        return columns;
    }

    private static String[] cells(String line) {
        return line.split("\\|", -1);
    }
}
