package dev.gearloop.api;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What is to happen to a call. Immutable.
 *
 * @since 0.2.0
 */
public final class ToolDecision {
    /** The constants go from the most to the least permissive. */
    public enum Kind {
        PASS,
        ASK,
        DENY
    }

    private static final ToolDecision PASS = new ToolDecision(Kind.PASS, "", /* arguments= */ null);

    private final Kind kind;
    private final String reason;
    private final @Nullable JsonNode arguments;

    private ToolDecision(Kind kind, String reason, @Nullable JsonNode arguments) {
        this.kind = kind;
        this.reason = reason;
        this.arguments = arguments;
    }

    /** Raises no objection. It does not spare the call an approval that it needs anyway. */
    public static ToolDecision pass() {
        return PASS;
    }

    /** Refuses the call. The caller, usually a model, reads the reason. */
    public static ToolDecision deny(String reason) {
        return new ToolDecision(Kind.DENY, requireNonNull(reason, "reason"), /* arguments= */ null);
    }

    /** Has a person decide, who reads the reason. The call is denied when nobody can be asked. */
    public static ToolDecision ask(String reason) {
        return new ToolDecision(Kind.ASK, requireNonNull(reason, "reason"), /* arguments= */ null);
    }

    /** Lets the call go on with other arguments. They are validated again. */
    public static ToolDecision rewrite(JsonNode arguments) {
        return PASS.withArguments(arguments);
    }

    /** Returns the same decision for other arguments, as to ask a person about a corrected call. */
    public ToolDecision withArguments(JsonNode replacement) {
        return new ToolDecision(kind, reason, replacement.deepCopy());
    }

    public Kind kind() {
        return kind;
    }

    /** Returns the reason, which is empty for a call that passes. */
    public String reason() {
        return reason;
    }

    /** Returns the arguments, if they were rewritten. */
    public Optional<JsonNode> arguments() {
        return Optional.ofNullable(arguments).map(JsonNode::deepCopy);
    }

    @Override
    public String toString() {
        return kind + (reason.isEmpty() ? "" : ": " + reason);
    }
}
