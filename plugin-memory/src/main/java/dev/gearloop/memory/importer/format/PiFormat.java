package dev.gearloop.memory.importer.format;

import static java.util.Objects.requireNonNull;

import dev.gearloop.memory.importer.source.JsonRecord;
import dev.gearloop.memory.importer.source.JsonRecords;
import dev.gearloop.memory.importer.source.Source;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/** pi's session files. Their rows form a tree, whose last row ends the branch that was kept. */
final class PiFormat implements SourceFormat {
    private static final Pattern SKILL = Pattern.compile("(?s)\\A<skill name=.*?</skill>");

    @Override
    public boolean recognises(Source source) throws IOException {
        return source.firstRecord()
                .filter(first -> first.is("type", "session") && first.has("cwd"))
                .isPresent();
    }

    @Override
    public void read(Source source, ItemSink sink) throws IOException {
        JsonRecord header = source.firstRecord().orElseThrow();
        Conversation conversation = new Conversation(
                Format.PI,
                header.required("id"),
                header.folder("cwd").or(() -> Optional.of(sink.assumeFolder(any -> false))));
        Map<String, String> parents = new HashMap<>();
        Map<String, ImportItem> messages = new HashMap<>();
        AtomicReference<String> last = new AtomicReference<>("");
        JsonRecords.read(
                source,
                row -> {
                    // The first version of the format has no tree.
                    String id = row.has("id") ? row.text("id") : "row" + parents.size();
                    String previous = last.getAndSet(id);
                    // A row whose parent is damaged must not cut off all that came before.
                    boolean isLinked = row.has("parentId")
                            && (row.text("parentId").isEmpty() || parents.containsKey(row.text("parentId")));
                    parents.put(id, isLinked ? row.text("parentId") : previous);
                    if (row.is("type", "message")) {
                        JsonRecord message = row.child("message");
                        String text = SKILL.matcher(Conversation.textOf(message.field("content")))
                                .replaceFirst("");
                        conversation
                                .message(id, message.text("role"), row.time("timestamp"), text)
                                .ifPresent(item -> messages.put(id, item));
                    }
                },
                sink::problem);
        Conversation.branchTo(requireNonNull(last.get()), parents).stream()
                .filter(messages::containsKey)
                .map(messages::get)
                .forEach(sink::accept);
    }
}
