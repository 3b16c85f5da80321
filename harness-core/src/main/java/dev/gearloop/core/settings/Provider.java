package dev.gearloop.core.settings;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Who serves a model: the protocol, the usual address, and the usual variables for the key. */
public enum Provider {
    @JsonProperty("anthropic")
    ANTHROPIC(Protocol.ANTHROPIC_MESSAGES, "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
    @JsonProperty("gemini")
    GEMINI(Protocol.GEMINI, "https://generativelanguage.googleapis.com/v1beta", "GEMINI_API_KEY GOOGLE_API_KEY"),
    @JsonProperty("openai")
    OPENAI(Protocol.RESPONSES, "https://api.openai.com/v1", "OPENAI_API_KEY"),
    @JsonProperty("openai-chat")
    OPENAI_CHAT(Protocol.CHAT_COMPLETIONS, "https://api.openai.com/v1", "OPENAI_API_KEY"),
    @JsonProperty("deepseek")
    DEEPSEEK(Protocol.CHAT_COMPLETIONS, "https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
    @JsonProperty("mistral")
    MISTRAL(Protocol.CHAT_COMPLETIONS, "https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
    @JsonProperty("openrouter")
    OPENROUTER(Protocol.CHAT_COMPLETIONS, "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    @JsonProperty("ollama")
    OLLAMA(Protocol.CHAT_COMPLETIONS, "http://localhost:11434/v1", "");

    public enum Protocol {
        CHAT_COMPLETIONS,
        RESPONSES,
        ANTHROPIC_MESSAGES,
        GEMINI
    }

    private final Protocol protocol;
    private final String baseUrl;
    private final String keyVariables;

    Provider(Protocol protocol, String baseUrl, String keyVariables) {
        this.protocol = protocol;
        this.baseUrl = baseUrl;
        this.keyVariables = keyVariables;
    }

    Protocol protocol() {
        return protocol;
    }

    String baseUrl() {
        return baseUrl;
    }

    List<String> keyVariables() {
        return List.of(StringUtils.split(keyVariables));
    }
}
