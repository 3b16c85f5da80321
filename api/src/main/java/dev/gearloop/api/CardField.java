package dev.gearloop.api;

import java.util.Collection;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A control for one argument of a tool: in the form of an {@linkplain Card.Action#field action}, or as a card's
 * {@linkplain Card#filter filter}. Immutable.
 *
 * <p>A dot in the argument's name leads into an object, as in {@code daily.time}. What the user enters is converted to the
 * type that the tool's schema gives. A field for which the tool has no argument is not sent; it can
 * {@linkplain #shownWhen steer others}.
 *
 * @since 0.2.0
 */
public final class CardField {
    /** One value that can be chosen, and what the user reads for it. */
    public record Choice(String value, String label) {}

    private final ObjectNode json;

    private CardField(ObjectNode json) {
        this.json = json;
    }

    /** One line of text. */
    public static CardField text(String argument, String label) {
        return of("text", argument, label);
    }

    /** Text of any length. */
    public static CardField lines(String argument, String label) {
        return of("lines", argument, label);
    }

    /** A search field. As a filter, it searches while the user types. */
    public static CardField search(String argument, String label) {
        return of("search", argument, label);
    }

    public static CardField number(String argument, String label) {
        return of("number", argument, label);
    }

    /** Yes or no. Without a value it starts as no. */
    public static CardField checkbox(String argument, String label) {
        return of("checkbox", argument, label);
    }

    /** A day, sent as {@code 2027-01-15}. */
    public static CardField date(String argument, String label) {
        return of("date", argument, label);
    }

    /** A time of day, sent as {@code 17:30}. */
    public static CardField time(String argument, String label) {
        return of("time", argument, label);
    }

    /** A zone such as {@code Europe/Berlin}. Without a value it starts as the viewer's own. */
    public static CardField timeZone(String argument, String label) {
        return of("zone", argument, label);
    }

    /** One of some values. Without a value it starts as the first. */
    public static CardField choice(String argument, String label, List<Choice> choices) {
        return of("choice", argument, label).among(choices);
    }

    /** Any number of some values, sent as a list. */
    public static CardField choices(String argument, String label, List<Choice> choices) {
        return of("choices", argument, label).among(choices);
    }

    /** As a filter, the pages of a view. Choosing one drops all other arguments. */
    public static CardField tabs(String argument, String label, List<Choice> choices) {
        return of("tabs", argument, label).among(choices);
    }

    /** Sets what the field starts with: the text of the value, or of each element of a collection. */
    public CardField value(Object value) {
        ObjectNode next = json.deepCopy();
        if (value instanceof Collection<?> elements) {
            elements.stream().map(Object::toString).forEach(next.putArray("value")::add);
        } else {
            next.put("value", value.toString());
        }
        return new CardField(next);
    }

    /** Adds a sentence under the field. */
    public CardField hint(String hint) {
        return new CardField(json.deepCopy().put("hint", hint));
    }

    /** Lets the user leave the field empty. The argument is then left out. */
    public CardField optional() {
        return new CardField(json.deepCopy().put("optional", true));
    }

    /** Lets the user leave the field empty, and sends this value then. */
    public CardField optional(Object whenEmpty) {
        return new CardField(optional().json.put("whenEmpty", whenEmpty.toString()));
    }

    /** Shows and sends the field only while another field of its form has a value. */
    public CardField shownWhen(String argument, String value) {
        ObjectNode next = json.deepCopy();
        next.putObject("when").put("argument", argument).put("value", value);
        return new CardField(next);
    }

    ObjectNode json() {
        return json;
    }

    private CardField among(List<Choice> choices) {
        ArrayNode all = json.putArray("choices");
        choices.forEach(choice -> all.addObject().put("value", choice.value()).put("label", choice.label()));
        return this;
    }

    private static CardField of(String type, String argument, String label) {
        return new CardField(JsonNodeFactory.instance
                .objectNode()
                .put("type", type)
                .put("argument", argument)
                .put("label", label));
    }
}
