package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.importer.source.JsonRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** ChatGPT's data export. A conversation is a tree, in which each edit and each new answer starts a branch. */
final class ChatGptFormat implements RecordFormat {
    // Between characters of the private use area, or in older exports between wide brackets, stand references that only
    // its own page can show.
    private static final Pattern CITATION =
            Pattern.compile("\uE200[^\uE200\uE201]*\uE201|[\uE203\uE204\uE206]|【\\d+(?::\\d+)?†[^【】]*】");

    // The frame around a draft, such as of a letter.
    private static final Pattern DRAFT = Pattern.compile("(?ms)^:::writing\\{[^\\n]*\\n(.*?)(?:\\n:::$|\\z)");
    // These two stand for words of the sentence: a name, and a link's label.
    private static final Pattern NAMED = Pattern.compile(
            "\uE200(?:entity\uE202\\[\"[^\"]*+\", ?\"([^\"]*+)\"|url\uE202([^\uE200-\uE202]*+))[^\uE200\uE201]*+\uE201");

    @Override
    public boolean recognises(JsonRecord record) {
        return record.field("mapping").isObject();
    }

    @Override
    public List<ImportItem> read(JsonRecord record) {
        if (!recognises(record)) {
            throw new IllegalArgumentException("it has no \"mapping\"");
        }
        JsonNode nodes = record.field("mapping");
        Map<String, String> parents = new LinkedHashMap<>();
        nodes.forEachEntry((id, node) -> parents.put(id, record.child(node).text("parent")));
        String leaf = nodes.has(record.text("current_node"))
                ? record.text("current_node")
                : parents.keySet().stream().reduce("", (earlier, later) -> later);
        Conversation conversation = Conversation.withoutFolder(
                Format.CHATGPT, record.text(record.firstOf("conversation_id", "id", "title")));
        List<ImportItem> items = new ArrayList<>();
        Instant at = record.time("create_time");
        for (String id : Conversation.branchTo(leaf, parents)) {
            JsonRecord message = record.child(nodes.path(id).path("message"));
            if (isShown(message)) {
                at = message.time("create_time", at);
                String text = withoutMarkers(
                        Conversation.textOf(message.child("content").field("parts")));
                conversation
                        .message(id, message.child("author").text("role"), at, text)
                        .ifPresent(items::add);
            }
        }
        return items;
    }

    private static String withoutMarkers(String text) {
        return DRAFT.matcher(
                        CITATION.matcher(NAMED.matcher(text).replaceAll("$1$2")).replaceAll(""))
                .replaceAll("$1");
    }

    private static boolean isShown(JsonRecord message) {
        return message.text("recipient").matches("|all")
                && message.text("channel").matches("|final")
                && message.child("content").text("content_type").matches("text|multimodal_text")
                && !message.child("metadata").isSet("is_visually_hidden_from_conversation")
                && !message.child("metadata").isSet("is_user_system_message");
    }
}
