package dev.gearloop.api;

import java.time.Instant;
import java.util.Collection;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * One thing in a card's {@linkplain Card#list list}. Immutable.
 *
 * <p>Before a UI carries out an item's action, it calls the card's tool again, if that is read-only. If the item's title, its
 * text or the action is then not what the user saw, nothing is done, and they are shown the new item.
 *
 * @since 0.2.0
 */
public final class CardItem {
    private final ObjectNode json;

    private CardItem(ObjectNode json) {
        this.json = json;
    }

    /** Starts an item. The key is not shown. It must be unique in the card, and stay the same when the thing is edited. */
    public static CardItem of(String key, String text) {
        return new CardItem(
                JsonNodeFactory.instance.objectNode().put("key", key).put("text", text));
    }

    /** Adds a line above the text. */
    public CardItem title(String title) {
        return new CardItem(json.deepCopy().put("title", title));
    }

    /** Adds a word or two that say what the thing is, or how it fares. */
    public CardItem badge(String text, Card.Tone tone) {
        return with(
                "badges",
                JsonNodeFactory.instance.objectNode().put("text", text).put("tone", tone.label()));
    }

    /** Marks these words wherever they stand in the text. */
    public CardItem highlight(Collection<String> words) {
        ObjectNode next = json.deepCopy();
        words.forEach(next.withArrayProperty("highlights")::add);
        return new CardItem(next);
    }

    /** Adds a short remark under the text. */
    public CardItem detail(String text) {
        return with("details", JsonNodeFactory.instance.objectNode().put("text", text));
    }

    /** Adds a remark that ends in a time, which the viewer formats in its own zone. The label may be empty. */
    public CardItem detail(String label, Instant at) {
        return with(
                "details",
                JsonNodeFactory.instance.objectNode().put("text", label).put("at", at.toString()));
    }

    /** Adds a link to one of the harness's conversations. */
    public CardItem session(String sessionId) {
        return new CardItem(json.deepCopy().put("session", sessionId));
    }

    /** Makes the item a link to a read-only call, whose card shows it in full and under the same key. */
    public CardItem opens(Card.Action call) {
        return new CardItem(json.deepCopy().set("opens", call.json()));
    }

    /** Adds a button. */
    public CardItem action(Card.Action action) {
        return with("actions", action.json());
    }

    ObjectNode json() {
        return json;
    }

    String line() {
        return (json.has("title") ? json.path("title").asString() + ": " : "")
                + json.path("text").asString();
    }

    private CardItem with(String group, ObjectNode member) {
        ObjectNode next = json.deepCopy();
        next.withArrayProperty(group).add(member);
        return new CardItem(next);
    }
}
