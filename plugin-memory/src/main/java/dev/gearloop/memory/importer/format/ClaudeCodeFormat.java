package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.importer.source.JsonRecord;
import java.util.List;
import java.util.regex.Pattern;

/** Claude Code's session files. Only what the user and the assistant said is taken. */
final class ClaudeCodeFormat implements RecordFormat {

    private static final Pattern MARKUP = Pattern.compile(
            "(?s)<(system-reminder|command-[a-z]+|local-command-[a-z]+|bash-[a-z]+|ide_[a-z_]+|task-notification|user-prompt-submit-hook|remembered-data)>.*?(</\\1>|\\z)");

    private static final List<String> NOT_SPOKEN =
            List.of("isMeta", "isSidechain", "isApiErrorMessage", "isCompactSummary");

    @Override
    public boolean recognises(JsonRecord record) {
        return record.has("type") && !record.has("role");
    }

    @Override
    public List<ImportItem> read(JsonRecord record) {
        boolean spoken = record.required("type").matches("user|assistant")
                && record.text("turnOrigin").matches("|human|sdk")
                && NOT_SPOKEN.stream().noneMatch(record::isSet);
        String text = MARKUP.matcher(Conversation.textOf(record.field("message").path("content")))
                .replaceAll("")
                .strip();
        if (!spoken || text.isEmpty() || text.startsWith("[Request interrupted by user")) {
            return List.of();
        }
        String speaker = record.text("type").equals("user") ? "User" : "Assistant";
        ImportItem item = ImportItem.said(
                        record.text("uuid"),
                        record.text("sessionId"),
                        record.text("timestamp"),
                        record.time("timestamp"),
                        speaker,
                        text)
                .from(Format.CLAUDE_CODE);
        return List.of(record.folder("cwd").map(item::in).orElse(item));
    }
}
