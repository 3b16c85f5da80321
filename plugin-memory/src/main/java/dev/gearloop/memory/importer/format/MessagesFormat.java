package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.importer.source.JsonRecord;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Messages as model APIs and chat programs spell them, each with a role and a content. */
final class MessagesFormat implements RecordFormat {
    private static final Pattern NOT_A_SPEAKER =
            Pattern.compile("(?i)system|developer|tool.*|function.*|ipython|observation");

    @Override
    public boolean recognises(JsonRecord record) {
        // A line with a text is a transcript's.
        return record.field(roleField(record)).isString()
                && record.has(contentField(record))
                && (!record.has("text") || (record.isInArray() && !record.has("speaker")));
    }

    @Override
    public List<ImportItem> read(JsonRecord record) {
        record.requireUtf8();
        String role = record.required(roleField(record)).strip();
        String text = Conversation.textOf(record.field(contentField(record)));
        String timeField = record.firstOf("at", "timestamp", "created_at", "createdAt", "time", "date");
        Instant at = record.time(timeField);
        String session = session(record);
        if (!Conversation.speakerOf(role).isEmpty()) {
            // Without an id, only its place tells one "Done" from the next.
            String id = record.text("id").isEmpty() ? "message " + record.number() : record.text("id");
            return Conversation.withoutFolder(Format.MESSAGES, session).message(id, role, at, text).stream()
                    .toList();
        }
        return NOT_A_SPEAKER.matcher(role).matches() || text.isBlank()
                ? List.of()
                : List.of(ImportItem.said(record.text("id"), session, record.text(timeField), at, role, text));
    }

    @Override
    public boolean isUnmistakable(JsonRecord record) {
        String role = record.text(roleField(record));
        return !Conversation.speakerOf(role).isEmpty() || role.equalsIgnoreCase("system");
    }

    private static String session(JsonRecord record) {
        JsonRecord around = record.parent();
        return Stream.of(
                        record.text(record.firstOf("session", "session_id", "conversation_id")),
                        around.text(around.firstOf("id", "session_id", "title")))
                .filter(id -> !id.isEmpty())
                .findFirst()
                .orElse(record.fileName());
    }

    private static String roleField(JsonRecord record) {
        return record.firstOf("role", "sender", "author", "from", "speaker");
    }

    private static String contentField(JsonRecord record) {
        return record.firstOf("content", "text", "parts", "message", "value", "content");
    }
}
