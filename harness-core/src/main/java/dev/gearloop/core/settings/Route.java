package dev.gearloop.core.settings;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.Secret;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A model and the way to it. */
public record Route(
        @Nullable Provider provider,
        String model,
        @Nullable String baseUrl,
        @Secret @Nullable String apiKey,
        @Nullable JsonNode extraBody) {
    public Route {
        check(baseUrl, extraBody);
    }

    public Provider.Protocol protocol() {
        return providerOrDefault().protocol();
    }

    public String address() {
        return baseUrl == null ? providerOrDefault().baseUrl() : StringUtils.stripEnd(baseUrl, "/");
    }

    /** Returns the variables that stand in for a key that is not set. */
    public List<String> keyVariables() {
        // An address alone does not say whose server it is, and OpenAI's key must not go to a stranger.
        boolean isUnknownServer = provider == null && baseUrl != null;
        return apiKey != null || isUnknownServer
                ? List.of()
                : providerOrDefault().keyVariables();
    }

    public Optional<String> key(Map<String, String> environment) {
        return Stream.concat(
                        Stream.ofNullable(apiKey),
                        keyVariables().stream().map(name -> environment.getOrDefault(name, "")))
                .map(String::strip)
                .filter(key -> !key.isEmpty())
                .findFirst();
    }

    @Override
    public String toString() {
        return model;
    }

    static void check(@Nullable String baseUrl, @Nullable JsonNode extraBody) {
        if (baseUrl != null && !baseUrl.matches("(?i)https?://[^\\s/]+\\S*")) {
            throw new IllegalArgumentException("baseUrl must be a URL that begins with http:// or https://");
        }
        if (extraBody != null && !extraBody.isNull() && !extraBody.isObject()) {
            throw new IllegalArgumentException("extraBody must be a JSON object");
        }
    }

    private Provider providerOrDefault() {
        return requireNonNullElse(provider, Provider.OPENAI_CHAT);
    }
}
