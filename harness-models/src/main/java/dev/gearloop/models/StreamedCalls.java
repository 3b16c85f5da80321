package dev.gearloop.models;

import dev.gearloop.support.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * Tells apart the tool calls in a Chat Completions stream. OpenAI numbers them, but Gemini gives all one number, some
 * servers give none, and some repeat a call's id and name with each piece or mix the pieces of two calls.
 */
final class StreamedCalls {
    private record Call(int position, String id, String name, StringBuilder arguments) {}

    private final Map<Integer, Call> latestByIndex = new HashMap<>();
    private final List<Call> waiting = new ArrayList<>();
    private int count;

    /** Takes a piece, and returns its call's position. */
    int add(JsonNode piece) {
        int index = piece.path("index").asInt(0);
        String id = piece.path("id").asString("");
        String name = piece.at("/function/name").asString("");
        JsonNode given = piece.at("/function/arguments");
        String arguments = given.isObject() ? given.toString() : given.asString("");
        Call call = latestByIndex.get(index);
        if (call == null || (!name.isEmpty() && isAnother(call, id, name, arguments))) {
            // Some servers open with a piece that says nothing.
            if (name.isEmpty()) {
                return count;
            }
            call = new Call(count++, id, name, new StringBuilder());
            waiting.add(call);
            latestByIndex.put(index, call);
        }
        call.arguments().append(arguments);
        return call.position();
    }

    /** Returns the calls since the last time, each as one piece. */
    ArrayNode takeWhole() {
        ArrayNode pieces = Json.MAPPER.createArrayNode();
        waiting.forEach(call -> pieces.addObject()
                .put("index", call.position())
                .put("id", call.id())
                .putObject("function")
                .put("name", call.name())
                .put("arguments", call.arguments().toString()));
        waiting.clear();
        return pieces;
    }

    private static boolean isAnother(Call call, String id, String name, String arguments) {
        return !name.equals(call.name())
                || (!id.isEmpty() && !id.equals(call.id()))
                || (!arguments.isEmpty() && isWhole(call.arguments().toString()));
    }

    private static boolean isWhole(String arguments) {
        try {
            return arguments.stripTrailing().endsWith("}")
                    && Json.MAPPER.readTree(arguments).isObject();
        } catch (JacksonException partial) {
            return false;
        }
    }
}
