package dev.gearloop.memory.importer.format;

import static java.util.Objects.requireNonNull;

import dev.gearloop.memory.importer.source.JsonRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Claude.ai's data export. Where messages name their parents, only the branch that was kept is read. */
final class ClaudeAiFormat implements RecordFormat {
    @Override
    public boolean recognises(JsonRecord record) {
        return record.field("chat_messages").isArray();
    }

    @Override
    public List<ImportItem> read(JsonRecord record) {
        if (!recognises(record)) {
            throw new IllegalArgumentException("it has no \"chat_messages\"");
        }
        Map<String, JsonRecord> messages = new HashMap<>();
        Map<String, String> parents = new HashMap<>();
        String last = "";
        for (JsonNode node : record.field("chat_messages")) {
            JsonRecord message = record.child(node);
            String id = message.text("uuid").isEmpty() ? "message" + messages.size() : message.text("uuid");
            String parent = message.text("parent_message_uuid");
            messages.put(id, message);
            parents.put(id, parent.isEmpty() ? last : parent);
            last = id;
        }
        String current = record.text("current_leaf_message_uuid");
        Conversation conversation = Conversation.withoutFolder(record.text(record.firstOf("uuid", "name")));
        List<ImportItem> items = new ArrayList<>();
        for (String id : Conversation.branchTo(messages.containsKey(current) ? current : last, parents)) {
            JsonRecord message = requireNonNull(messages.get(id));
            // Beside its blocks, a message's own text also has its thoughts, and a notice for each tool call.
            String text = message.field("content").isEmpty()
                    ? message.text("text")
                    : Conversation.textOf(message.field("content"));
            conversation
                    .message(id, message.text("sender"), message.time("created_at", record.time("created_at")), text)
                    .ifPresent(items::add);
        }
        return items;
    }
}
