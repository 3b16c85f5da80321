package dev.gearloop.support;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the values in a Markdown table's columns of passwords or keys. */
final class SecretColumns {
    private static final Pattern HEADING =
            Pattern.compile("[\\s*`]*(?:\\p{L}{1,20}[ _-])?" + SecretRules.NAME + "[\\s*`]*");
    private static final Pattern RULER = Pattern.compile("[\\s|:]*+-[\\s|:-]*+");
    private static final Pattern VALUE = Pattern.compile("[\\s`]*+" + SecretRules.NO_REFERENCE
            + SecretRules.NO_NAME_OR_DATE + "(" + SecretRules.ODD_WORD + ")[\\s`]*+");

    private SecretColumns() {}

    static Redaction redact(String text) {
        String[] lines = text.split("\n", -1);
        Set<Integer> columns = Set.of();
        int count = 0;
        for (int number = 1; number < lines.length; number++) {
            if (!lines[number].contains("|")) {
                columns = Set.of();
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

    private static int redact(String[] cells, Set<Integer> columns) {
        int count = 0;
        for (int column = 0; column < cells.length; column++) {

            Matcher value = VALUE.matcher(cells[column]);
            if (columns.contains(column) && value.matches()) {
                cells[column] = cells[column].replace(value.group(1), Redaction.MARK);
                count++;
            }
        }
        return count;
    }

    /** Returns the columns whose heading names a secret. */
    private static Set<Integer> secretColumns(String headings) {
        Set<Integer> columns = new HashSet<>();
        String[] cells = cells(headings);
        for (int column = 0; column < cells.length; column++) {
            if (HEADING.matcher(cells[column]).matches()) {
                columns.add(column);
            }
        }
        return columns;
    }

    private static String[] cells(String line) {
        return line.split("\\|", -1);
    }
}
