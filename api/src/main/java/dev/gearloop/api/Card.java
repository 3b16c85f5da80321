package dev.gearloop.api;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Presentation metadata that every UI can draw. All its strings are plain text, never markup. Immutable: each method
 * returns a card with one more thing at its end, and neighbouring figures, bars, filters or actions form one group.
 *
 * <p>A UI that does not know a part shows that part's {@code text} instead.
 */
public final class Card {
    /**
     * How a notice or a badge is coloured.
     *
     * @since 0.2.0
     */
    public enum Tone {
        PLAIN,
        GOOD,
        WARNING,
        BAD;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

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

    /**
     * Adds a heading for what follows.
     *
     * @since 0.2.0
     */
    public Card heading(String text) {
        return with(block("heading").put("text", text));
    }

    /**
     * Adds a paragraph that stands out, such as a failure with its remedy.
     *
     * @since 0.2.0
     */
    public Card notice(String text, Tone tone) {
        return with(block("notice").put("text", text).put("tone", tone.label()));
    }

    /**
     * Adds a labelled time, which the viewer formats in its own zone.
     *
     * @since 0.2.0
     */
    public Card time(String label, Instant at) {
        return grouped(
                "figures",
                JSON.objectNode()
                        .put("label", label)
                        .put("value", at.toString())
                        .put("at", at.toString()));
    }

    /**
     * Adds how far some work has got. A total of 0 means that it is not known.
     *
     * @since 0.2.0
     */
    public Card progress(String text, long done, long total) {
        return with(block("progress").put("text", text).put("done", done).put("total", total));
    }

    /**
     * Adds a small chart with a column for each day, in the map's order.
     *
     * @since 0.2.0
     */
    public Card dailyChart(String label, SortedMap<LocalDate, Long> days) {
        long sum = days.values().stream().mapToLong(Long::longValue).sum();
        ObjectNode chart = block("chart").put("label", label).put("text", label + ": " + sum + " in all");
        ArrayNode points = chart.putArray("points");
        days.forEach(
                (day, value) -> points.addObject().put("day", day.toString()).put("value", value));
        return with(chart);
    }

    /**
     * Adds a control for an argument of the read-only tool that made this card. When the user changes it, the tool is called
     * again with the new value, and its card replaces this one.
     *
     * @since 0.2.0
     */
    public Card filter(CardField field) {
        Card next = grouped("filters", field.json());
        JsonNode blocks = next.json.path("blocks");
        ObjectNode filters = blocks.get(blocks.size() - 1).asObject();
        filters.put(
                "text",
                filters.path("filters")
                        .valueStream()
                        .map(each -> each.path("label").asString() + ": "
                                + each.path("value").asString(""))
                        .collect(joining("\n")));
        return next;
    }

    /**
     * Adds a list.
     *
     * @throws IllegalArgumentException if two items of the card have one key
     * @since 0.2.0
     */
    public Card list(List<CardItem> items) {
        List<JsonNode> keys = Stream.concat(
                        json.path("blocks")
                                .valueStream()
                                .flatMap(block -> block.path("items").valueStream()),
                        items.stream().map(CardItem::json))
                .map(item -> item.path("key"))
                .toList();
        if (Set.copyOf(keys).size() < keys.size()) {
            throw new IllegalArgumentException("Two items of the card have the same key");
        }
        ObjectNode list =
                block("list").put("text", items.stream().map(CardItem::line).collect(joining("\n")));
        list.putArray("items").addAll(items.stream().map(CardItem::json).toList());
        return with(list);
    }

    /**
     * Adds the way to a list's other pages. They come from the tool that made this card, with another offset in
     * {@code argument}. A change of a filter goes back to the first.
     *
     * @since 0.2.0
     */
    public Card pages(String argument, int offset, int pageSize, boolean hasMore) {
        if (offset < 0 || pageSize < 1) {
            throw new IllegalArgumentException("The offset must not be negative, and a page must hold an item");
        }
        return with(block("pages")
                .put("text", hasMore ? "More: " + argument + "=" + (offset + pageSize) : "")
                .put("argument", argument)
                .put("offset", offset)
                .put("size", pageSize)
                .put("more", hasMore));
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

    /**
     * A button that calls a tool on the user's behalf. Immutable. An action that calls a {@link Panel}'s tool is a link
     * to that panel.
     *
     * <p>Only a read-only tool can be asked again, to see whether its card still holds. So on any other tool's card, link to
     * a panel rather than offer a change.
     */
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

        /**
         * Adds a field to a form, which opens where the button is. Unlike {@link #asking}, it chooses the label and the control.
         *
         * @since 0.2.0
         */
        public Action field(CardField field) {
            ObjectNode next = json.deepCopy();
            next.withArrayProperty("fields").add(field.json());
            return new Action(next);
        }

        /**
         * Makes the form an edit in place: only the arguments that the user changed are sent, an object as a whole. If they
         * changed none, the tool is not called.
         *
         * @since 0.2.0
         */
        public Action editing() {
            return new Action(json.deepCopy().put("editing", true));
        }

        /**
         * Shows a read-only tool's result under the form while it is filled in. That tool gets those of the form's arguments that
         * it takes.
         *
         * @since 0.2.0
         */
        public Action previewedBy(String tool) {
            return new Action(json.deepCopy().put("preview", tool));
        }

        /**
         * Marks the action as destructive, and has the user confirm it.
         *
         * @since 0.2.0
         */
        public Action confirming(String question) {
            return new Action(json.deepCopy().put("confirm", question));
        }

        ObjectNode json() {
            return json;
        }
    }
}
