package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.importer.source.JsonRecord;
import dev.gearloop.memory.importer.source.JsonRecords;
import dev.gearloop.memory.importer.source.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Gemini CLI's chat files. A message may be written several times, and the last version counts. */
final class GeminiFormat implements SourceFormat {
    private static final Pattern REFERENCED_FILES = Pattern.compile("(?s)--- Content from referenced files ---.*");
    private static final Pattern COMMAND = Pattern.compile("(?s)\\s*(/[\\w:-]+(\\s.*)?|\\?)");

    @Override
    public boolean recognises(Source source) throws IOException {
        return header(source).isPresent();
    }

    @Override
    public void read(Source source, ItemSink sink) throws IOException {
        JsonRecord header = header(source).orElseThrow();
        if (header.is("kind", "subagent")) {
            sink.leaveOut("it is a subagent's session");
            return;
        }
        Path folder = GeminiProjects.folderOf(source, header.text("projectHash"), sink);
        Conversation conversation = new Conversation(Format.GEMINI, header.required("sessionId"), Optional.of(folder));
        Map<String, Optional<ImportItem>> messages = new LinkedHashMap<>();
        JsonRecords.read(source, row -> apply(row, conversation, messages), sink::problem);
        messages.values().forEach(message -> message.ifPresent(sink::accept));
    }

    // Older versions write one object, with the messages in an array.
    private static Optional<JsonRecord> header(Source source) throws IOException {
        return source.firstRecord()
                .map(first -> first.isInArray() ? first.parent() : first)
                .filter(header -> header.has("sessionId") && header.has("projectHash"));
    }

    private static void apply(JsonRecord row, Conversation conversation, Map<String, Optional<ImportItem>> messages) {
        if (row.has("$rewindTo")) {
            List<String> ids = List.copyOf(messages.keySet());
            int undoneFrom = ids.indexOf(row.text("$rewindTo"));
            ids.subList(undoneFrom < 0 ? ids.size() : undoneFrom, ids.size()).forEach(messages::remove);
        } else if (row.has("id")) {
            // What the user typed stands apart if a command or a file was expanded into the prompt.
            String text = Conversation.textOf(row.field(row.firstOf("displayContent", "content")));
            String said = row.is("type", "user") ? typed(text) : text;
            messages.put(
                    row.text("id"),
                    conversation.message(row.text("id"), row.text("type"), row.time("timestamp"), said));
        }
    }

    private static String typed(String prompt) {
        return COMMAND.matcher(prompt).matches()
                ? ""
                : REFERENCED_FILES.matcher(prompt).replaceFirst("");
    }
}
