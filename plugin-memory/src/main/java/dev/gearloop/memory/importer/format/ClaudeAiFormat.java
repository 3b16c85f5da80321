package dev.gearloop.memory.importer.format;

import static java.util.Objects.requireNonNull;

import dev.gearloop.memory.importer.source.JsonRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        Map<String, JsonRecord> messages = new LinkedHashMap<>();
        for (JsonNode node : record.field("chat_messages")) {
            JsonRecord message = record.child(node);
            messages.put(message.text("uuid").isEmpty() ? "message" + messages.size() : message.text("uuid"), message);
        }
        Instant start = record.time("created_at");
        boolean areDated = messages.values().stream().allMatch(message -> message.has("created_at"));
        List<String> byTime = messages.keySet().stream()
                .sorted(Comparator.comparing(
                        id -> areDated ? requireNonNull(messages.get(id)).time("created_at", start) : start))
                .toList();
        Map<String, String> parents = new HashMap<>();
        String last = "";
        for (String id : byTime) {
            String parent = requireNonNull(messages.get(id)).text("parent_message_uuid");
            // A parent that the export lacks must not cut off all that came before.
            parents.put(
                    id,
                    messages.containsKey(parent) || isRoot(parent, requireNonNull(messages.get(byTime.get(0))))
                            ? parent
                            : last);
            last = id;
        }
        Set<String> answered = new HashSet<>(parents.values());
        String newestLeaf =
                byTime.stream().filter(id -> !answered.contains(id)).reduce(last, (earlier, later) -> later);
        String current = record.text("current_leaf_message_uuid");
        Conversation conversation =
                Conversation.withoutFolder(Format.CLAUDE_AI, record.text(record.firstOf("uuid", "name")));
        List<ImportItem> items = new ArrayList<>();
        for (String id : Conversation.branchTo(messages.containsKey(current) ? current : newestLeaf, parents)) {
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

    /** An edit of the first prompt has the same parent as that prompt. */
    private static boolean isRoot(String parent, JsonRecord first) {
        return !parent.isEmpty() && parent.equals(first.text("parent_message_uuid"));
    }
}
