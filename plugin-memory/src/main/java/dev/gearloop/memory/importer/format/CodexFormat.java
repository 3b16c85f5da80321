package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.importer.source.JsonRecord;
import dev.gearloop.memory.importer.source.JsonRecords;
import dev.gearloop.memory.importer.source.Source;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** Codex's rollout files. Their events hold what was said; the items that went to the model also hold boilerplate. */
final class CodexFormat implements SourceFormat {
    // An editor's extension puts the open files before the prompt.
    private static final String REQUEST_HEADING = "## My request for Codex:";

    @Override
    public boolean recognises(Source source) throws IOException {
        return source.firstRecord()
                .filter(first -> first.is("type", "session_meta") || isPromptHistory(first))
                .isPresent();
    }

    @Override
    public void read(Source source, ItemSink sink) throws IOException {
        JsonRecord first = source.firstRecord().orElseThrow();
        JsonRecord meta = first.child("payload");
        if (isPromptHistory(first)) {
            sink.leaveOut("it only repeats the prompts of Codex's sessions; import those");
            return;
        }
        if (meta.is("thread_source", "subagent") || meta.field("source").has("subagent")) {
            sink.leaveOut("it is a subagent's session");
            return;
        }
        Conversation conversation = new Conversation(
                Format.CODEX,
                meta.required("id"),
                meta.folder("cwd").or(() -> Optional.of(sink.assumeFolder(any -> false))));
        Deque<ImportItem> messages = new ArrayDeque<>();
        JsonRecords.read(source, row -> apply(row, conversation, messages), sink::problem);
        messages.forEach(sink::accept);
    }

    private static void apply(JsonRecord row, Conversation conversation, Deque<ImportItem> messages) {
        JsonRecord event = row.child("payload");
        int undone = event.is("type", "thread_rolled_back")
                ? event.field("num_turns").asInt(0)
                : 0;
        while (undone > 0 && !messages.isEmpty()) {
            undone -= messages.removeLast().entry().isByUser() ? 1 : 0;
        }
        // Some versions record a message in both the old and the new way.
        message(row, conversation)
                .filter(item -> messages.isEmpty()
                        || !item.entry()
                                .spoken()
                                .equals(messages.getLast().entry().spoken()))
                .ifPresent(messages::add);
    }

    private static Optional<ImportItem> message(JsonRecord row, Conversation conversation) {
        JsonRecord event = row.child("payload");
        JsonRecord item = event.child("item");
        boolean completed = event.is("type", "item_completed");
        boolean byUser = completed ? item.is("type", "UserMessage") : event.is("type", "user_message");
        boolean byAgent = completed ? item.is("type", "AgentMessage") : event.is("type", "agent_message");
        if (!row.is("type", "event_msg") || !(byUser || byAgent)) {
            return Optional.empty();
        }
        String text = completed ? Conversation.textOf(item.field("content")) : event.text("message");
        int request = byUser ? text.indexOf(REQUEST_HEADING) : -1;
        return conversation.message(
                completed ? item.text("id") : row.text("timestamp"),
                byUser ? "user" : "assistant",
                row.time("timestamp"),
                request < 0 ? text : text.substring(request + REQUEST_HEADING.length()));
    }

    // history.jsonl would pass for a transcript, and it does not say in which folder a prompt was typed.
    private static boolean isPromptHistory(JsonRecord first) {
        return first.has("session_id") && first.has("ts") && first.has("text") && !first.has("speaker");
    }
}
