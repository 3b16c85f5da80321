package dev.gearloop.web;

import dev.gearloop.core.view.TurnView;
import dev.gearloop.support.Json;
import tools.jackson.databind.node.ObjectNode;

/** A turn as the page gets it: with each reply also as HTML. */
final class TurnJson {
    private TurnJson() {}

    static ObjectNode of(TurnView patch) {
        ObjectNode json = Json.MAPPER.valueToTree(patch);
        json.path("messages")
                .valueStream()
                .filter(message -> message.path("kind").asString().matches("reply|commentary"))
                .forEach(message -> message.asObject()
                        .put("html", Markdown.html(message.path("text").asString())));
        return json;
    }
}
