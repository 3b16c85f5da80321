package dev.gearloop.mcp;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.Secret;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One server, in the spellings of other clients too. What only they understand is ignored. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record ServerSettings(
        @Nullable JsonNode command,
        @JsonProperty(defaultValue = "[]") List<JsonNode> args,
        @Secret @JsonProperty(defaultValue = "{}") Map<String, String> env,
        @Nullable String cwd,
        @JsonAlias({"httpUrl", "serverUrl"}) @Nullable String url,
        @Secret @JsonProperty(defaultValue = "{}") Map<String, String> headers,
        @Nullable String type,

        @JsonAlias("trust") @JsonProperty(defaultValue = "false")
        boolean trusted,

        @JsonProperty(defaultValue = "false") boolean disabled,
        @JsonProperty(defaultValue = "true") boolean enabled,

        @JsonAlias("disabledTools") @JsonProperty(defaultValue = "[]")
        List<String> excludeTools,

        @Nullable List<String> includeTools,
        @JsonProperty(defaultValue = "300") int timeoutSeconds) {
    /** Returns the program and its arguments. Some clients give the command as a list, and people write a port as a number. */
    List<String> commandLine() {
        Stream<JsonNode> start = Stream.ofNullable(command)
                .flatMap(given -> given.isArray() ? given.valueStream() : Stream.of(given))
                .filter(word -> !word.isNull());
        List<String> words = start.map(ServerSettings::text).toList();
        return words.isEmpty()
                ? words
                : Stream.concat(words.stream(), args.stream().map(ServerSettings::text))
                        .toList();
    }

    boolean isOn() {
        return enabled && !disabled;
    }

    boolean offers(String tool) {
        return !excludeTools.contains(tool) && (includeTools == null || includeTools.contains(tool));
    }

    private static String text(JsonNode word) {
        return word.isString() ? word.asString() : word.toString();
    }
}
