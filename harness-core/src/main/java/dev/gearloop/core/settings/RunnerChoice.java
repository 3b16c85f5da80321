package dev.gearloop.core.settings;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What runs a task that was made in a coding agent. */
public enum RunnerChoice {
    @JsonProperty("gearloop")
    GEARLOOP,
    @JsonProperty("claude-code")
    CLAUDE_CODE,
    @JsonProperty("codex")
    CODEX
}
