package dev.gearloop.host;

import tools.jackson.databind.JsonNode;

/** The outcome of a tool call. */
public sealed interface ToolResult {
    /** Returns what the model should read, whatever the outcome. */
    String text();

    /**
     * The tool did its work.
     *
     * @param value valid against the tool's output schema
     * @param meta what a UI draws
     */
    record Success(JsonNode value, String text, JsonNode meta) implements ToolResult {}

    /**
     * The tool did not do its work, or did not finish it.
     *
     * @param code the tool's own, or one of {@code unknown_tool}, {@code invalid_input}, {@code denied}, {@code timeout},
     *     {@code cancelled}, {@code invalid_output} and {@code plugin_error}
     */
    record Failure(String code, String message) implements ToolResult {
        @Override
        public String text() {
            return "Error (" + code + "): " + message;
        }
    }
}
