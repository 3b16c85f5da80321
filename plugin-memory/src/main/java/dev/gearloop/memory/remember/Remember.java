package dev.gearloop.memory.remember;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Session;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.index.Fields;
import dev.gearloop.memory.index.LuceneAnalyzer;
import dev.gearloop.memory.index.LuceneSearcher;
import dev.gearloop.memory.index.PendingEntry;
import dev.gearloop.memory.search.EntryHistory;
import dev.gearloop.memory.search.KeywordSearch;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Stores what a caller asks to be remembered. */
public record Remember(Memory memory) {
    private static final int MAX_SIMILAR = 3;

    /** What is left out is taken from the superseded entry, or else is a workspace's unpinned fact. */
    public record Request(
            String text,
            @Nullable Layer layer,
            @Nullable Boolean global,
            @Nullable Boolean pinned,
            @Nullable String supersedes) {}

    public record Outcome(
            String id, boolean isNew, Layer layer, Partition partition, int redacted, List<StoredEntry> similar) {}

    public Outcome remember(Session session, Request request) throws IOException {
        Access access = memory.workspaces().of(session);
        access.requireWriter();
        Redaction clean = checked(request.text());
        return memory.exclusively(() -> {
            Optional<StoredEntry> old =
                    request.supersedes() == null || request.supersedes().isBlank()
                            ? Optional.empty()
                            : Optional.of(EntryHistory.latest(memory, access, request.supersedes()));
            Layer layer = request.layer() != null
                    ? request.layer()
                    : old.map(StoredEntry::layer).filter(Layer::isCurated).orElse(Layer.SEMANTIC);
            Partition partition = partition(access, request, old);
            if (layer == Layer.WORKING && partition.isGlobal()) {
                throw new ToolException("invalid_input", "Working memory belongs to a workspace; leave the scope out");
            }
            Known known = memory.index()
                    .readLoosely((view, others) ->
                            known(view, others, access, new Wanted(clean.text(), layer, partition, old)));
            if (known.repeat().isPresent()) {
                return repeat(access, known.repeat().get(), request, old, clean.count());
            }
            Entry entry = memory.entry(Ids.random(), clean.text(), "tool", session.id())
                    .pinned(
                            request.pinned() != null
                                    ? request.pinned()
                                    : old.filter(stored -> stored.entry().has(Entry.PINNED))
                                            .isPresent())
                    .with(Entry.SUPERSEDES, old.map(StoredEntry::id).orElse(null));
            memory.append(
                    partition,
                    access.keys().contains(partition.key()) ? access.name() : partition.key(),
                    layer,
                    List.of(entry));
            return new Outcome(entry.id(), true, layer, partition, clean.count(), known.similar());
        });
    }

    /** Redacts a text, and refuses one that cannot be an entry. */
    public static Redaction checked(String text) {
        if (text.length() > Entry.MAX_LENGTH) {
            throw new ToolException(
                    "too_large",
                    "The text has " + text.length()
                            + " characters, and an entry's limit is 8000. Split it, or use memory_import for a document");
        }
        Redaction clean = Redaction.of(text);
        if (clean.leavesNothing()) {
            throw new ToolException(
                    "invalid_input",
                    clean.count() == 0
                            ? "The text is empty"
                            : "Nothing is stored, because all of the text is secret or private and was redacted");
        }
        return clean;
    }

    private record Known(Optional<StoredEntry> repeat, List<StoredEntry> similar) {}

    private record Wanted(String text, Layer layer, Partition partition, Optional<StoredEntry> old) {
        boolean isOfKind(StoredEntry other) {
            return layer.isCurated() ? other.layer().isCurated() : other.layer() == layer;
        }

        // A correction may change no more than letter case, the layer or the scope.
        boolean isRepeatOf(StoredEntry same) {
            boolean covers = same.partition().isGlobal() || !partition.isGlobal();
            return covers
                    && (!old.equals(Optional.of(same))
                            || (same.entry().text().equals(text)
                                    && same.layer() == layer
                                    && same.partition().equals(partition)));
        }
    }

    private static Known known(LuceneSearcher view, List<PendingEntry> others, Access access, Wanted wanted)
            throws IOException {
        Query comparable = view.current(Fields.all(
                access.filter(null),
                wanted.layer().isCurated()
                        ? Fields.Mark.CURATED.query()
                        : Fields.Tag.LAYER.is(wanted.layer().name())));
        List<PendingEntry> recent = others.stream()
                .filter(other -> access.seesUnasked(other.stored().partition()) && wanted.isOfKind(other.stored()))
                .toList();
        String fingerprint = Ids.fingerprint(wanted.text());
        List<StoredEntry> same = view.has(Fields.Tag.FINGERPRINT, fingerprint)
                ? view.all(Fields.all(Fields.Tag.FINGERPRINT.is(fingerprint), comparable))
                : List.of();
        Optional<StoredEntry> repeat = Stream.concat(
                        same.stream(),
                        recent.stream()
                                .filter(other -> other.fingerprint().equals(fingerprint))
                                .map(PendingEntry::stored))
                .filter(wanted::isRepeatOf)
                .findFirst();
        if (repeat.isPresent() || !wanted.layer().isCurated()) {
            return new Known(repeat, List.of());
        }
        Set<String> terms = new HashSet<>(view.words().of(wanted.text()));
        Stream<StoredEntry> similar = Stream.concat(
                recent.stream()
                        .filter(other -> LuceneAnalyzer.overlap(terms, other.terms()) >= KeywordSearch.SIMILAR_OVERLAP)
                        .map(PendingEntry::stored),
                KeywordSearch.similar(view, wanted.text(), comparable, MAX_SIMILAR + 1).stream());
        return new Known(
                repeat,
                similar.filter(other -> !wanted.old().equals(Optional.of(other)))
                        .limit(MAX_SIMILAR)
                        .toList());
    }

    // A correction hides the old entry everywhere, so it must be seen wherever that was.
    private static Partition partition(Access access, Request request, Optional<StoredEntry> old) {
        Partition partition = request.global() != null
                ? access.partitionToWrite(request.global())
                : old.map(StoredEntry::partition)
                        .filter(was -> access.mayWriteGlobal())
                        .orElse(access.workspace());
        if (old.filter(was -> !partition.isGlobal()
                        && !was.partition().equals(partition)
                        && !access.keys().contains(was.partition().key()))
                .isPresent()) {
            throw new ToolException(
                    "invalid_input",
                    "That entry is seen outside this workspace, where its correction would not be. Leave supersedes out to note an exception here"
                            + (access.mayWriteGlobal() ? ", or leave the scope out to correct it there" : ""));
        }
        return partition;
    }

    // What the repeat adds, a pin or a correction, goes onto the entry that is already there.
    private Outcome repeat(Access access, StoredEntry same, Request request, Optional<StoredEntry> old, int redacted)
            throws IOException {
        String superseded = Stream.concat(
                        same.entry().ids(Entry.SUPERSEDES).stream(),
                        old.map(StoredEntry::id).filter(id -> !id.equals(same.id())).stream())
                .distinct()
                .collect(joining(","));
        if (request.pinned() != null || old.isPresent()) {
            memory.change(
                    access,
                    same.id(),
                    entry -> entry.with(Entry.SUPERSEDES, superseded)
                            .pinned(request.pinned() != null ? request.pinned() : entry.has(Entry.PINNED)));
        }
        return new Outcome(same.id(), false, same.layer(), same.partition(), redacted, List.of());
    }
}
