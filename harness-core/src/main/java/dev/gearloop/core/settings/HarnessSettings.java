package dev.gearloop.core.settings;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Secret;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The settings under the id {@code host}. */
public record HarnessSettings(
        @JsonPropertyDescription("Who serves the model. Without one, baseUrl is an OpenAI-compatible endpoint.")
        @Nullable
        Provider provider,

        @JsonPropertyDescription("The model to chat with, as its provider names it.") @Nullable
        String model,

        @JsonPropertyDescription("The address of the API. Default: the provider's own.") @Nullable
        String baseUrl,

        @JsonPropertyDescription("Default: the provider's usual variable, such as ANTHROPIC_API_KEY.") @Secret @Nullable
        String apiKey,

        @JsonPropertyDescription("Fields to add to every request, as a JSON object. A null removes a field.") @Nullable
        JsonNode extraBody,

        @JsonPropertyDescription("Further models that plugins may use.") @JsonProperty(defaultValue = "[]")
        List<Route> models,

        @JsonPropertyDescription("The most model requests in one turn.") @JsonProperty(defaultValue = "25")
        int maxSteps,

        @JsonPropertyDescription("The most characters of history in one request; more is compacted.")
        @JsonProperty(defaultValue = "240000")
        int maxHistoryChars,

        @JsonPropertyDescription("The folder that follows you between machines. Default: memory/ in the home folder.")
        @Nullable
        Path memoryRoot,

        @JsonPropertyDescription(
                "The PostgreSQL database that replicas share, as jdbc:postgresql://… It holds from the next start.")
        @Secret
        @Nullable
        String database,

        @JsonPropertyDescription("How long the resident host stays after the last hook.")
        @JsonProperty(defaultValue = "900")
        int residentIdleSeconds,

        @JsonPropertyDescription(
                "What runs the tasks that you schedule in a coding agent. Without one, none can be made there.")
        @Nullable
        RunnerChoice taskRunner,

        @JsonPropertyDescription("That agent's program, if it is not on the PATH.") @Nullable
        Path taskRunnerProgram,

        @JsonPropertyDescription("How long one run of such a task may take.") @JsonProperty(defaultValue = "1800")
        int taskTimeLimitSeconds) {

    public HarnessSettings {
        Route.check(baseUrl, extraBody);
        if (maxHistoryChars < 1000) {
            throw new IllegalArgumentException("maxHistoryChars must be 1000 or more");
        }
        if (taskTimeLimitSeconds < 1) {
            throw new IllegalArgumentException("taskTimeLimitSeconds must be 1 or more");
        }
        if (maxSteps < 1) {
            throw new IllegalArgumentException("maxSteps must be 1 or more");
        }
    }

    /** Returns every model, the one to chat with first. */
    public List<Route> routes() {
        Stream<Route> first = model == null || model.isBlank()
                ? Stream.of()
                : Stream.of(new Route(provider, model, baseUrl, apiKey, extraBody));
        return Stream.concat(first, models.stream()).toList();
    }

    /** Returns the variables that hold keys without being named in the settings. */
    public List<String> keyVariables() {
        return routes().stream()
                .flatMap(route -> route.keyVariables().stream())
                .distinct()
                .toList();
    }

    @Override
    public String toString() {
        return "HarnessSettings" + routes();
    }
}
