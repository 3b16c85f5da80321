package dev.gearloop.memory.capture;

import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Turn;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.MessageSplitter;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.recall.RecallBlock;
import dev.gearloop.memory.remember.EntryWriter;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes what a user and the assistant said into the episodic layer, and queues it. */
public final class Capture {
    private static final int MAX_MESSAGE = 20_000;

    private final EntryWriter writer;
    private final EntryRetriever retriever;
    private final IngestQueue queue;

    public Capture(EntryWriter writer, EntryRetriever retriever, IngestQueue queue) {
        this.writer = writer;
        this.retriever = retriever;
        this.queue = queue;
    }

    /** Returns whether there was anything new. Ids derive from the turn, so that it can be offered twice. */
    public boolean turn(Access access, String sessionId, Turn turn) throws IOException {
        return isWanted(access.provenance(), Turn.Origin.of(turn, access.provenance()))
                && store(access, sessionId, redacted(turn));
    }

    static boolean isWanted(Provenance provenance, Turn.Origin origin) {
        return origin == Turn.Origin.PERSON && provenance.retention() != Retention.NONE;
    }

    /** Returns what is to be kept of a turn. */
    static Turn redacted(Turn turn) {
        List<Turn.Message> kept = new ArrayList<>();
        for (Turn.Message message : turn.messages()) {
            Redaction clean = Redaction.ofEnds(RecallBlock.strip(message.text()), MAX_MESSAGE);
            if (message.speaker() != Turn.Speaker.SCHEDULER && !clean.leavesNothing()) {
                kept.add(new Turn.Message(message.speaker(), clean.text(), message.at()));
            }
        }
        return new Turn(turn.id(), kept);
    }

    boolean store(Access access, String sessionId, Turn redacted) throws IOException {
        List<Entry> episodes = writer.withoutErased(access.workspace(), episodes(access, sessionId, redacted));
        if (episodes.isEmpty()) {
            return false;
        }
        Entry first = episodes.get(0);
        return writer.exclusively(() -> {
            if (writer.wasErasedSince(access.workspace(), first.at())
                    || retriever.read(searcher -> searcher.exists(EntryFilter.id(first.id())))) {
                return false;
            }
            // The job first: a crash in between leaves one with nothing to do, rather than a turn that is never learnt
            // from.
            queue.save(
                    Job.of(first.id(), access, episodes.stream().map(Entry::id).toList(), first.at()));
            writer.append(access.workspace(), access.name(), Layer.EPISODIC, episodes);
            return true;
        });
    }

    private static List<Entry> episodes(Access access, String sessionId, Turn turn) {
        List<Entry> episodes = new ArrayList<>();
        for (Turn.Message message : turn.messages()) {
            String speaker = message.speaker() == Turn.Speaker.USER ? "User" : "Assistant";
            Optional<String> withoutPaste =
                    message.speaker() == Turn.Speaker.USER ? Paste.shortened(message.text()) : Optional.empty();
            for (String piece : MessageSplitter.pieces(withoutPaste.orElse(message.text()))) {
                String id =
                        Ids.derived(access.workspace().key(), sessionId, turn.id(), String.valueOf(episodes.size()));
                episodes.add(Entry.of(id, message.at(), piece, Origin.CAPTURE)
                        .inSession(sessionId)
                        .with(Entry.HARNESS, access.harness())
                        .with(Entry.SPEAKER, speaker)
                        .with(Entry.PASTE, withoutPaste.isPresent() ? "true" : ""));
            }
        }
        return episodes;
    }
}
