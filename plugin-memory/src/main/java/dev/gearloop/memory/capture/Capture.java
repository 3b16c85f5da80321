package dev.gearloop.memory.capture;

import dev.gearloop.api.Turn;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.MessageSplitter;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.recall.RecallBlock;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Writes what a user and the assistant said into the episodic layer, and queues it. */
public record Capture(Memory memory) {
    private static final int MAX_MESSAGE = 20_000;

    /** Returns whether there was anything new. Ids derive from the turn, so that it can be offered twice. */
    public boolean turn(Access access, String sessionId, Turn turn) throws IOException {
        if (access.off()
                || access.subagent()
                || turn.messages().stream().noneMatch(message -> message.speaker() == Turn.Speaker.USER)) {
            return false;
        }
        List<Entry> episodes = new ArrayList<>();
        for (Turn.Message message : turn.messages()) {
            Redaction clean = Redaction.of(RecallBlock.strip(message.text()));
            if (message.speaker() != Turn.Speaker.SCHEDULER && !clean.leavesNothing()) {
                for (String piece : MessageSplitter.pieces(withinLimit(clean.text()))) {
                    episodes.add(Entry.of(
                                    Ids.derived(
                                            access.workspace().key(),
                                            sessionId,
                                            turn.id(),
                                            String.valueOf(episodes.size())),
                                    message.at(),
                                    piece,
                                    "capture")
                            .with(Entry.SESSION, Memory.sessionTag(sessionId))
                            .with(Entry.SPEAKER, message.speaker() == Turn.Speaker.USER ? "User" : "Assistant"));
                }
            }
        }
        return !episodes.isEmpty()
                && memory.exclusively(() -> {
                    if (memory.index()
                            .read(view ->
                                    view.has(Fields.Tag.ID, episodes.get(0).id()))) {
                        return false;
                    }
                    // The job first: a crash in between leaves one with nothing to do, rather than a turn that is never
                    // learnt from.
                    new IngestQueue(memory)
                            .save(Job.of(
                                    episodes.get(0).id(),
                                    access,
                                    episodes.stream().map(Entry::id).toList(),
                                    episodes.get(0).at()));
                    memory.append(access.workspace(), access.name(), Layer.EPISODIC, episodes);
                    return true;
                });
    }

    private static String withinLimit(String text) {
        if (text.length() <= MAX_MESSAGE) {
            return text;
        }
        return text.substring(0, Texts.boundary(text, MAX_MESSAGE / 2)) + "\n\n[" + (text.length() - MAX_MESSAGE)
                + " characters are not kept]\n\n"
                + text.substring(Texts.boundary(text, text.length() - MAX_MESSAGE / 2));
    }
}
