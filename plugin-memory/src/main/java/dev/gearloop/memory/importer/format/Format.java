package dev.gearloop.memory.importer.format;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What can be imported. */
public enum Format {
    @JsonProperty("auto")
    AUTO,
    @JsonProperty("transcript")
    TRANSCRIPT,
    @JsonProperty("markdown")
    MARKDOWN,
    @JsonProperty("claude-code")
    CLAUDE_CODE,
    @JsonProperty("server-memory")
    SERVER_MEMORY,
    @JsonProperty("export")
    EXPORT
}
