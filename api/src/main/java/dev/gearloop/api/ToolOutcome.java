package dev.gearloop.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * How a call of a tool ended, as plugins see it. Immutable.
 *
 * <p>A success has three faces: the value for programs, the text for the model, and what a UI draws. To hide something,
 * change all of them, with {@link #mapStrings} or by returning a new outcome.
 *
 * @since 0.2.0
 */
public final class ToolOutcome {

    private final @Nullable String errorCode;
    private final String text;
    private final JsonNode value;
    private final JsonNode presentation;
    private final List<Attachment> attachments;

    private ToolOutcome(
            @Nullable String errorCode,
            String text,
            JsonNode value,
            JsonNode presentation,
            List<Attachment> attachments) {
        this.errorCode = errorCode;
        this.text = requireNonNull(text, "text");
        this.value = value;
        this.presentation = presentation;
        this.attachments = attachments;
    }

    /** Returns a success whose value is also what a UI draws. */
    public static ToolOutcome success(JsonNode value, String text) {
        JsonNode copy = value.deepCopy();
        return new ToolOutcome(/* errorCode= */ null, text, copy, copy, List.of());
    }

    /** Returns a failure. The code is as in {@link ToolException}. */
    public static ToolOutcome failure(String code, String message) {
        return new ToolOutcome(
                requireNonNull(code, "code"), message, MissingNode.getInstance(), MissingNode.getInstance(), List.of());
    }

    public boolean isSuccess() {
        return errorCode == null;
    }

    public Optional<String> errorCode() {
        return Optional.ofNullable(errorCode);
    }

    /** Returns the text for the model, or a failure's message. */
    public String text() {
        return text;
    }

    /** Returns the output, or a missing node for a failure. */
    public JsonNode value() {
        return value.deepCopy();
    }

    /** Returns what a UI draws, or a missing node for a failure. */
    public JsonNode presentation() {
        return presentation.deepCopy();
    }

    public List<Attachment> attachments() {
        return attachments;
    }

    /**
     * Returns this outcome if it is a success.
     *
     * @throws ToolException with its code and message, if not
     */
    public ToolOutcome orThrow() {
        if (errorCode != null) {
            throw new ToolException(errorCode, text);
        }
        return this;
    }

    /** Changes only the text. */
    public ToolOutcome withText(String newText) {
        return new ToolOutcome(errorCode, newText, value, presentation, attachments);
    }

    public ToolOutcome withPresentation(JsonNode newPresentation) {
        return new ToolOutcome(errorCode, text, value, newPresentation.deepCopy(), attachments);
    }

    public ToolOutcome withAttachments(List<Attachment> newAttachments) {
        return new ToolOutcome(errorCode, text, value, presentation, List.copyOf(newAttachments));
    }

    /** Changes the text, every string in the value and in the presentation, and the attachments that are text. */
    public ToolOutcome mapStrings(UnaryOperator<String> change) {
        return new ToolOutcome(
                errorCode,
                change.apply(text),
                map(value, change),
                map(presentation, change),
                attachments.stream().map(file -> map(file, change)).toList());
    }

    @Override
    public String toString() {
        return errorCode == null ? text : errorCode + ": " + text;
    }

    private static JsonNode map(JsonNode json, UnaryOperator<String> change) {
        if (json.isArray()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(json.valueStream()
                            .map(element -> map(element, change))
                            .toList());
        }
        if (json.isObject()) {
            ObjectNode fields = JsonNodeFactory.instance.objectNode();
            json.forEachEntry((name, field) -> fields.set(name, map(field, change)));
            return fields;
        }
        return json.isString() ? StringNode.valueOf(change.apply(json.asString())) : json;
    }

    private static Attachment map(Attachment file, UnaryOperator<String> change) {
        if (!file.isText()) {
            return file;
        }
        String before = new String(file.content(), UTF_8);
        String after = change.apply(before);
        return after.equals(before) ? file : Attachment.of(file.name(), file.mediaType(), after.getBytes(UTF_8));
    }
}
