package dev.gearloop.guard;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/** A rule as the user writes it. The host adds its position to what the constructor refuses. */
public record Rule(
        @Nullable String tool,
        @Nullable String arguments,
        @JsonProperty(defaultValue = "deny") Action action,
        @Nullable String reason) {
    /** The stricter comes first. */
    public enum Action {
        @JsonProperty("deny")
        DENY,
        @JsonProperty("ask")
        ASK
    }

    public Rule {
        if (tool == null ? arguments == null : tool.isBlank()) {
            throw new IllegalArgumentException("a rule needs a tool, or arguments for every tool");
        }
        CallPattern.of(tool, arguments);
    }
}
