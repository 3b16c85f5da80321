package dev.gearloop.mcp;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.gearloop.api.Attachment;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.support.Json;
import dev.gearloop.support.Texts;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * A server's result, as the host takes it.
 *
 * @param value its structured content, or else its text under the key {@code text}
 */
record BridgedResult(@JsonValue JsonNode value, String text) {
    /** Attaches the result's images and files to the call, and returns the rest. */
    static BridgedResult of(JsonNode result, ToolCall call) {
        List<String> lines = new ArrayList<>();
        int position = 0;
        for (JsonNode part : result.path("content")) {
            position++;
            JsonNode resource = part.path("resource");
            switch (text(part, "type")) {
                case "text" -> lines.add(text(part, "text"));
                case "resource_link" ->
                    lines.add(("Link: " + text(part, "uri") + " " + text(part, "description")).strip());
                case "resource" -> {
                    if (resource.has("text")) {
                        lines.add(text(resource, "uri") + ":\n" + text(resource, "text"));
                    } else {
                        attach(
                                        call,
                                        text(resource, "uri").replaceFirst("(?s).*[/:]", ""),
                                        text(resource, "mimeType"),
                                        text(resource, "blob"))
                                .ifPresent(lines::add);
                    }
                }
                default ->
                    attach(
                                    call,
                                    text(part, "type") + "-" + position + "."
                                            + text(part, "mimeType").replaceAll("^.*/|[+;].*", ""),
                                    text(part, "mimeType"),
                                    text(part, "data"))
                            .ifPresent(lines::add);
            }
        }
        JsonNode structured = result.path("structuredContent");
        String text = lines.isEmpty() && !structured.isMissingNode() ? structured.toString() : String.join("\n", lines);
        if (result.path("isError").asBoolean(false)) {
            throw new ToolException(
                    "tool_error", text.isBlank() ? "The server's tool failed, and gave no reason" : text);
        }
        return new BridgedResult(
                structured.isObject()
                        ? structured
                        : Json.MAPPER.createObjectNode().put("text", text),
                text);
    }

    /** Returns why a file is left out, if it is. The tool has done its work, so that is no failure of the call. */
    private static Optional<String> attach(ToolCall call, String name, String mediaType, String base64) {
        try {
            call.attach(Attachment.of(
                    name.isEmpty() ? "file" : Texts.oneLine(name, 100),
                    mediaType.isEmpty() ? "application/octet-stream" : mediaType,
                    Base64.getMimeDecoder().decode(base64)));
            return Optional.empty();
        } catch (ToolException | IllegalArgumentException e) {
            return Optional.of("[A file of the result is left out: " + e.getMessage() + "]");
        }
    }

    private static String text(JsonNode object, String field) {
        return object.path(field).asString("");
    }
}
