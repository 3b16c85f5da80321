package dev.gearloop.memory.working;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.Redactor;
import dev.gearloop.memory.remember.EntryWriter;
import dev.gearloop.memory.remember.Remember;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.WriteScope;
import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** Reads, sets and clears a workspace's present goal. */
public final class Goals {

    private final EntryWriter writer;
    private final EntryRetriever retriever;
    private final Redactor redactor;
    private final Clock clock;

    public Goals(EntryWriter writer, EntryRetriever retriever, Redactor redactor, Clock clock) {
        this.redactor = redactor;
        this.writer = writer;
        this.retriever = retriever;
        this.clock = clock;
    }

    public WorkingMemory read(Access access) throws IOException {
        return retriever.read(searcher -> WorkingMemory.read(searcher, access));
    }

    /** Makes a text the only goal, and returns how many secrets were taken out of it. */
    public int set(Access access, String sessionId, String text) throws IOException {
        Redaction clean = Remember.checked(text, redactor);
        replace(access, entry(sessionId, clean.text()));
        return clean.count();
    }

    /** Removes the goal, and leaves a mark at which the recent activity ends. */
    public void clear(Access access, String sessionId) throws IOException {
        replace(access, entry(sessionId, "Cleared").with(Entry.CLEARS, "true"));
    }

    private Entry entry(String sessionId, String text) {
        return Entry.of(Ids.random(), clock.instant(), text, Origin.TOOL).inSession(sessionId);
    }

    private void replace(Access access, Entry entry) throws IOException {
        Partition partition = access.partitionToWrite(WriteScope.WORKSPACE);

        writer.exclusively(() -> {
            for (EntryLocation location : retriever.read(EntrySearcher::locations)) {
                if (location.layer() == Layer.WORKING
                        && access.keys().contains(location.partition().key())) {
                    writer.update(location, old -> keptBeside(entry, old));
                }
            }
            writer.append(partition, access.name(), Layer.WORKING, List.of(entry));
            return entry;
        });
    }

    /** Only the mark of a clearing outlives a new goal. One from a clock that was fast would hide all activity until then. */
    private static Optional<Entry> keptBeside(Entry entry, Entry old) {
        if (!old.has(Entry.CLEARS) || entry.has(Entry.CLEARS)) {
            return Optional.empty();
        }
        return Optional.of(
                old.at().isAfter(entry.at()) ? new Entry(old.id(), entry.at(), old.text(), old.attributes()) : old);
    }
}
