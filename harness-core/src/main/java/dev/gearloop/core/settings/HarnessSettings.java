package dev.gearloop.core.settings;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Secret;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings under the id {@code host}. */
public record HarnessSettings(
        @JsonPropertyDescription("The folder that follows you between machines. Default: memory/ in the home folder.")
        @Nullable
        Path memoryRoot,

        @JsonPropertyDescription("The model to chat with, as its endpoint names it.") @Nullable
        String model,

        @JsonPropertyDescription("An OpenAI-compatible endpoint.") @JsonProperty(defaultValue = OPENAI)
        String baseUrl,

        @Secret @Nullable String apiKey,

        @JsonPropertyDescription("Further models that plugins may use.") @JsonProperty(defaultValue = "[]")
        List<Route> models,

        @JsonPropertyDescription("The most model requests in one turn.") @JsonProperty(defaultValue = "25")
        int maxSteps,

        @JsonPropertyDescription("The most characters of history in one request; more is compacted.")
        @JsonProperty(defaultValue = "240000")
        int maxHistoryChars,

        @JsonPropertyDescription("How long the resident host stays after the last hook.")
        @JsonProperty(defaultValue = "900")
        int residentIdleSeconds) {
    private static final String OPENAI = "https://api.openai.com/v1";

    public HarnessSettings {
        requireHttp(baseUrl);
        if (maxHistoryChars < 1000) {
            throw new IllegalArgumentException("maxHistoryChars must be 1000 or more");
        }
        if (maxSteps < 1) {
            throw new IllegalArgumentException("maxSteps must be 1 or more");
        }
    }

    /** A model and the way to it. */
    public record Route(
            String model,
            @JsonProperty(defaultValue = OPENAI) String baseUrl,
            @Secret @Nullable String apiKey) {
        public Route {
            requireHttp(baseUrl);
        }

        @Override
        public String toString() {
            return model;
        }
    }

    /** Returns every model, the one to chat with first. */
    public List<Route> routes() {
        Stream<Route> first =
                model == null || model.isBlank() ? Stream.of() : Stream.of(new Route(model, baseUrl, apiKey));
        return Stream.concat(first, models.stream()).toList();
    }

    @Override
    public String toString() {
        return "HarnessSettings" + routes();
    }

    private static void requireHttp(String url) {
        if (!url.matches("(?i)https?://[^\\s/]+\\S*")) {
            throw new IllegalArgumentException("baseUrl must be a URL that begins with http:// or https://");
        }
    }
}
