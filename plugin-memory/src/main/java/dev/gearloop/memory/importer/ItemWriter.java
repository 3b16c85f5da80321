package dev.gearloop.memory.importer;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.MessageSplitter;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.Redactor;
import dev.gearloop.memory.importer.format.ImportItem;
import dev.gearloop.memory.importer.run.Destinations;
import dev.gearloop.memory.importer.run.PendingWrites;
import dev.gearloop.memory.importer.run.Tally;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Redacts, splits and stores what formats read. Ids derive from the source, so what is known, forgotten or erased is skipped. */
final class ItemWriter {
    private static final int MAX_ATTRIBUTE = 500;

    private final Destinations destinations;
    private final PendingWrites writes;
    private final Redactor redactor;
    private final Tally tally;
    private final CapturedTurns captured;

    ItemWriter(Destinations destinations, Redactor redactor, PendingWrites writes, Tally tally) {
        this.redactor = redactor;
        this.destinations = destinations;
        this.writes = writes;
        this.tally = tally;
        captured = new CapturedTurns(writes);
    }

    /** Writes a prompt with its replies, or one item of another kind. Returns false if memory is off where it is from. */
    boolean write(List<ImportItem> turn, Path sourceFolder) throws IOException {
        Access owner = destinations.owner(Optional.ofNullable(turn.get(0).folder()), sourceFolder);
        Set<String> erased = writes.erasedIn(owner.workspace());
        List<Redaction> texts =
                turn.stream().map(item -> redactor.redact(item.entry().text())).toList();
        List<Entry> messages = IntStream.range(0, turn.size())
                .mapToObj(index -> asCaptured(turn.get(index).entry(), texts.get(index)))
                .toList();
        boolean isSaid = turn.get(0).isMessage();
        boolean isLeftOut = owner.off() || (isSaid && captured.hasTurn(messages, erased));
        for (int index = 0; index < turn.size(); index++) {
            Redaction clean = texts.get(index);
            boolean added = !isLeftOut
                    && !clean.leavesNothing()
                    && !(isSaid && captured.hasMessage(messages.get(index), erased))
                    && addUnknownPieces(turn.get(index), clean.text(), target(turn.get(index), owner));
            tally.redacted(added ? clean.count() : 0);
            tally.count(added ? Tally.Outcome.ADDED : Tally.Outcome.SKIPPED);
        }
        return !owner.off();
    }

    private static Entry asCaptured(Entry entry, Redaction clean) {
        return entry.withIdAndText("", clean.text())
                .inSession(entry.get(Entry.SESSION).orElse(""));
    }

    private Destinations.Target target(ImportItem item, Access owner) throws IOException {
        ImportItem.Exported was = item.exported();
        return was == null ? destinations.target(owner) : target(was);
    }

    Destinations.Target target(ImportItem.Exported was) throws IOException {
        Partition local = Partition.local(was.partition().key());
        return new Destinations.Target(writes.hasWorkspace(local) ? local : was.partition(), was.workspaceName());
    }

    private boolean addUnknownPieces(ImportItem item, String text, Destinations.Target target) throws IOException {
        Partition partition = target.partition();
        boolean added = false;
        for (Entry piece : pieces(item, partition, text)) {
            boolean known = writes.erasedIn(partition).contains(piece.id())
                    || writes.has(piece.id())
                    || (item.exported() == null && isKnownByText(piece, item.layer(), partition));
            if (!known) {
                writes.add(target, item.layer(), piece);
                added = true;
            }
        }
        return added;
    }

    private static List<Entry> pieces(ImportItem item, Partition partition, String text) {
        Entry entry = item.entry();
        for (Map.Entry<String, String> attribute : item.entry().attributes().entrySet()) {
            String value =
                    item.exported() == null ? Texts.shorten(attribute.getValue(), MAX_ATTRIBUTE) : attribute.getValue();
            entry = entry.with(attribute.getKey(), Redaction.of(value).text());
        }
        if (item.exported() != null) {
            return List.of(entry.withIdAndText(entry.id(), text));
        }
        List<String> texts = item.layer().isCurated() && text.length() <= Entry.MAX_LENGTH
                ? List.of(text)
                : MessageSplitter.pieces(text);
        List<Entry> pieces = new ArrayList<>();
        for (String piece : texts) {
            String id = item.layer().isCurated()
                    ? Ids.derived(partition.key(), Ids.fingerprint(piece))
                    : Ids.derived(
                            partition.key(),
                            entry.get(Entry.SESSION).orElse(""),
                            entry.id(),
                            String.valueOf(pieces.size()),
                            piece);
            pieces.add(entry.withIdAndText(id, piece));
        }
        return pieces;
    }

    /** Returns whether the partition has a fact with that text, or the same was forgotten anywhere. */
    private boolean isKnownByText(Entry entry, Layer layer, Partition partition) throws IOException {
        return writes.find(EntryFilter.sameText(entry.text())).stream().anyMatch(same -> {
            boolean forgotten = same.entry().has(Entry.FORGOTTEN);
            if (!layer.isCurated()) {
                return forgotten && same.entry().get(Entry.SOURCE).equals(entry.get(Entry.SOURCE));
            }
            return forgotten
                    || same.partition().isGlobal()
                    || same.partition().key().equals(partition.key());
        });
    }
}
