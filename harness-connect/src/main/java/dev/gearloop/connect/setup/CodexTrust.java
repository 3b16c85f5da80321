package dev.gearloop.connect.setup;

import dev.gearloop.support.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Codex skips a hook in silence until its user has trusted it. */
final class CodexTrust {
    static final String HOW =
            "Start codex once in a terminal, and choose \"Trust all and continue\" when it asks about new hooks (or review them with /hooks). Until then Codex skips them, and nothing is recalled or captured";

    private CodexTrust() {}

    /** Returns whether Codex has a record of trust for each of our hooks. The record may be of an earlier command. */
    static boolean isRecorded(Path folder) throws IOException {
        JsonNode trusted = TomlServer.parse(Files.readString(folder.resolve("config.toml")))
                .path("hooks")
                .path("state");
        for (Map.Entry<String, JsonNode> event : new JsonText(Files.readString(folder.resolve("hooks.json")))
                .at(List.of("hooks"))
                .properties()) {
            for (int group = 0; group < event.getValue().size(); group++) {
                String key = "hooks.json:"
                        + event.getKey().replaceAll("(?<=.)(?=[A-Z])", "_").toLowerCase(Locale.ROOT) + ":" + group
                        + ":0";
                if (HookEntries.isOurs(event.getValue().path(group).at("/hooks/0"))
                        && trusted.propertyStream()
                                .noneMatch(state -> state.getKey().endsWith(key)
                                        && state.getValue().has("trusted_hash"))) {
                    return false;
                }
            }
        }
        return true;
    }
}
