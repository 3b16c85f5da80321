package dev.gearloop.host.internal.settings;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Secret;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The section {@code host} for a harness that has no settings of its own. Only {@code memoryRoot} and {@code database} are used.
 * The other keys
 * are those of the {@code gearloop} program, which may share the home: they must be accepted, and their secrets kept from
 * child processes.
 */
public record DefaultHostSettings(
        @JsonPropertyDescription("The folder that follows you between machines. Default: memory/ in the home folder.")
        @Nullable
        Path memoryRoot,

        @JsonPropertyDescription("The PostgreSQL database that replicas share, as jdbc:postgresql://…")
        @Secret
        @Nullable
        String database,

        @Nullable String provider,
        @Nullable String model,
        @Nullable String baseUrl,
        @Secret @Nullable String apiKey,
        @Nullable JsonNode extraBody,
        @Nullable List<Route> models,
        @Nullable Integer maxSteps,
        @Nullable Integer maxHistoryChars,
        @Nullable Integer residentIdleSeconds,
        @Nullable String taskRunner,
        @Nullable Path taskRunnerProgram,
        @Nullable Integer taskTimeLimitSeconds) {

    record Route(
            @Nullable String provider,
            String model,
            @Nullable String baseUrl,
            @Secret @Nullable String apiKey,
            @Nullable JsonNode extraBody) {}
}
