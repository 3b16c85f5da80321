package dev.gearloop.memory.settings;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Secret;
import dev.gearloop.memory.workspace.WorkspaceRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings under the id {@code memory}. */
public record MemorySettings(
        @JsonPropertyDescription("The git URL or folder through which machines share memory.") @Nullable
        String remote,

        @JsonPropertyDescription("An access token for an https remote. Default: git's credential helper.")
        @Secret
        @Nullable
        String token,

        @JsonPropertyDescription("The ssh program and its options.") @JsonProperty(defaultValue = "[\"ssh\"]")
        List<String> sshCommand,

        @JsonPropertyDescription("Minutes between syncs.") @JsonProperty(defaultValue = "5")
        int syncMinutes,

        @JsonPropertyDescription("Marks workspaces as synced, local or off. The first rule that matches holds.")
        @JsonProperty(defaultValue = "[]")
        List<WorkspaceRule> workspaceRules,

        @JsonPropertyDescription("Whether conversations are kept and learnt from.") @JsonProperty(defaultValue = "true")
        boolean capture,

        @JsonPropertyDescription("The most characters that one recall adds; 0 turns recall off.")
        @JsonProperty(defaultValue = "3000")
        int injectionMaxChars,

        @JsonPropertyDescription("The least time between two briefings in one session.")
        @JsonProperty(defaultValue = "600000")
        long injectionRefreshMs,

        @JsonPropertyDescription("The model to try first when learning.") @Nullable
        String model,

        @JsonPropertyDescription("The most model calls in a day.") @JsonProperty(defaultValue = "100")
        int maxModelCallsPerDay,

        @JsonPropertyDescription("Days after which episodes are searched only on request.")
        @JsonProperty(defaultValue = "180")
        int archiveAfterDays) {
    public MemorySettings {
        remote = remote == null || remote.isBlank() ? null : remote.strip();
        requireNotNegative("syncMinutes", syncMinutes);
        requireNotNegative("injectionMaxChars", injectionMaxChars);
        requireNotNegative("injectionRefreshMs", injectionRefreshMs);
        requireNotNegative("maxModelCallsPerDay", maxModelCallsPerDay);
        requireNotNegative("archiveAfterDays", archiveAfterDays);
        if (sshCommand.isEmpty()) {
            throw new IllegalArgumentException("sshCommand must name a program");
        }
    }

    private static void requireNotNegative(String name, long value) {
        if (value < 0) {
            throw new IllegalArgumentException(name + " must not be negative");
        }
    }
}
