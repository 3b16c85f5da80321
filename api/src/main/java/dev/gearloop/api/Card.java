package dev.gearloop.api;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Presentation metadata that every UI can draw. All its strings are plain text, never markup. Immutable: each method
 * returns a card with one more thing at its end, and neighbouring figures, bars or actions form one group.
 */
public final class Card {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private final ObjectNode json;

    private Card(ObjectNode json) {
        this.json = json;
    }

    public static Card titled(String title) {
        ObjectNode json = JSON.objectNode().put("type", "card").put("title", title);
        json.putArray("blocks");
        return new Card(json);
    }

    /** Adds a paragraph. */
    public Card text(String text) {
        return with(block("text").put("text", text));
    }

    /** Adds a labelled value. */
    public Card figure(String label, Object value) {
        return grouped("figures", JSON.objectNode().put("label", label).put("value", value.toString()));
    }

    /** Adds a bar, drawn in proportion to the largest of its group. */
    public Card bar(String label, long value) {
        return grouped("bars", JSON.objectNode().put("label", label).put("value", value));
    }

    /** Adds a table. Each row has one cell per column. */
    public Card table(List<String> columns, List<Row> rows) {
        ObjectNode table = block("table");
        columns.forEach(table.putArray("columns")::add);
        ArrayNode rowsJson = table.putArray("rows");
        for (Row row : rows) {
            if (row.cells.size() != columns.size()) {
                throw new IllegalArgumentException("The row " + row.cells + " does not match the columns " + columns);
            }
            ObjectNode rowJson = rowsJson.addObject();
            row.cells.forEach(rowJson.putArray("cells")::add);
            rowJson.putArray("actions")
                    .addAll(row.actions.stream().map(action -> action.json).toList());
        }
        return with(table);
    }

    /** Adds a program's output, drawn in a fixed-width font. */
    public Card terminal(String output) {
        return with(block("terminal").put("output", output));
    }

    /** Adds a button. */
    public Card action(Action action) {
        return grouped("actions", action.json);
    }

    /** Returns the card as a UI receives it. */
    @JsonValue
    public JsonNode toJson() {
        return json.deepCopy();
    }

    private static ObjectNode block(String type) {
        return JSON.objectNode().put("type", type);
    }

    private Card with(ObjectNode block) {
        ObjectNode next = json.deepCopy();
        next.withArrayProperty("blocks").add(block);
        return new Card(next);
    }

    private Card grouped(String type, ObjectNode member) {
        ObjectNode next = json.deepCopy();
        ArrayNode blocks = next.withArrayProperty("blocks");
        if (!blocks.path(blocks.size() - 1).has(type)) {
            blocks.add(block(type));
        }
        blocks.get(blocks.size() - 1).withArrayProperty(type).add(member);
        return new Card(next);
    }

    /** A row of a table. Immutable. */
    public static final class Row {
        private final List<String> cells;
        private final List<Action> actions;

        private Row(List<String> cells, List<Action> actions) {
            this.cells = cells;
            this.actions = actions;
        }

        public static Row of(Object... cells) {
            return new Row(Stream.of(cells).map(Object::toString).toList(), List.of());
        }

        /** Adds a button to the row. */
        public Row action(Action action) {
            return new Row(
                    cells, Stream.concat(actions.stream(), Stream.of(action)).toList());
        }
    }

    /** A button that calls a tool on the user's behalf. Immutable. */
    public static final class Action {
        private final ObjectNode json;

        private Action(ObjectNode json) {
            this.json = json;
        }

        public static Action of(String label, String tool) {
            ObjectNode json = JSON.objectNode().put("label", label).put("tool", tool);
            json.putObject("arguments");
            json.putArray("ask");
            return new Action(json);
        }

        /** Presets an argument. */
        public Action with(String argument, Object value) {
            ObjectNode next = json.deepCopy();
            next.withObjectProperty("arguments").putPOJO(argument, value);
            return new Action(next);
        }

        /** Makes the UI ask the user for an argument. */
        public Action asking(String argument) {
            ObjectNode next = json.deepCopy();
            next.withArrayProperty("ask").add(argument);
            return new Action(next);
        }
    }
}
