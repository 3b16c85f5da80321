package dev.gearloop.memory.importer.format;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Claude Code's session files. Only what the user and the assistant said is taken. */
final class ClaudeCodeFormat implements LineFormat {

    private static final Pattern MARKUP = Pattern.compile(
            "(?s)<(system-reminder|command-[a-z]+|local-command-[a-z]+|bash-[a-z]+|ide_[a-z_]+|task-notification|user-prompt-submit-hook|remembered-data)>.*?(</\\1>|\\z)");

    private static final List<String> NOT_SPOKEN =
            List.of("isMeta", "isSidechain", "isApiErrorMessage", "isCompactSummary");

    @Override
    public boolean recognises(JsonLine line) {
        return line.has("type") && !line.has("role");
    }

    @Override
    public List<ImportItem> read(JsonLine line) {
        boolean spoken = line.required("type").matches("user|assistant")
                && line.text("turnOrigin").matches("|human|sdk")
                && NOT_SPOKEN.stream().noneMatch(flag -> line.field(flag).asBoolean(false));
        String text = MARKUP.matcher(textOf(line.field("message").path("content")))
                .replaceAll("")
                .strip();
        if (!spoken || text.isEmpty() || text.startsWith("[Request interrupted by user")) {
            return List.of();
        }
        String speaker = line.text("type").equals("user") ? "User" : "Assistant";
        ImportItem item = ImportItem.said(
                line.text("uuid"),
                line.text("sessionId"),
                line.text("timestamp"),
                line.time("timestamp"),
                speaker,
                text);
        return List.of(line.folder().map(item::in).orElse(item));
    }

    private static String textOf(JsonNode content) {
        if (content.isString()) {
            return content.asString();
        }
        return content.valueStream()
                .filter(block -> block.path("type").asString("").equals("text"))
                .map(block -> block.path("text").asString(""))
                .collect(joining("\n\n"));
    }
}
