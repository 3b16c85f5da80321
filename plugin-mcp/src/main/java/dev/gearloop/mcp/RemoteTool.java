package dev.gearloop.mcp;

import dev.gearloop.support.Json;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** A tool as its server describes it. */
record RemoteTool(JsonNode json) {
    String name() {
        return json.path("name").asString("");
    }

    String description() {
        return Stream.of("description", "title", "name")
                .map(field -> json.path(field).asString(""))
                .filter(text -> !text.isBlank())
                .findFirst()
                .orElse("A tool.");
    }

    JsonNode inputSchema() {
        ObjectNode schema = json.path("inputSchema").isObject()
                ? json.get("inputSchema").deepCopy().asObject()
                : Json.MAPPER.createObjectNode();
        return schema.has("type") ? schema : schema.put("type", "object");
    }

    Optional<JsonNode> outputSchema() {
        return json.optional("outputSchema")
                .filter(schema -> schema.path("type").equals(StringNode.valueOf("object")));
    }

    Optional<Boolean> hint(String name) {
        return json.path("annotations").path(name).booleanValueOpt();
    }
}
