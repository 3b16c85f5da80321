package dev.gearloop.mcp;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gearloop.api.Secret;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One server, in the spellings of other clients too. What only they understand is ignored. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record ServerSettings(
        @Nullable String command,
        @JsonProperty(defaultValue = "[]") List<String> args,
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
    public ServerSettings {
        if (timeoutSeconds < 1) {
            throw new IllegalArgumentException("timeoutSeconds must be 1 or more");
        }
    }

    boolean isOn() {
        return enabled && !disabled;
    }

    boolean offers(String tool) {
        return !excludeTools.contains(tool) && (includeTools == null || includeTools.contains(tool));
    }
}
