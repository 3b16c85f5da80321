package dev.gearloop.memory.importer.format;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Locale;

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
    EXPORT,
    @JsonProperty("codex")
    CODEX,
    @JsonProperty("gemini")
    GEMINI,
    @JsonProperty("pi")
    PI,
    @JsonProperty("opencode")
    OPENCODE,
    @JsonProperty("chatgpt")
    CHATGPT,
    @JsonProperty("claude-ai")
    CLAUDE_AI,
    @JsonProperty("mem0")
    MEM0,
    @JsonProperty("messages")
    MESSAGES;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
