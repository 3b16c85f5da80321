package dev.gearloop.memory.remember;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.Redactor;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.search.EntryLookup;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.WriteScope;
import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.time.Clock;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stores what a caller asks to be remembered. */
public final class Remember {
    private static final int MAX_SIMILAR = 3;

    /** What is left out is taken from the superseded entry, or else is a workspace's unpinned fact. */
    public record Request(
            String text,
            @Nullable Layer layer,
            @Nullable WriteScope scope,
            @Nullable Boolean pinned,
            @Nullable String supersedes) {}

    public record Outcome(
            String id, boolean isNew, Layer layer, Partition partition, int redacted, List<StoredEntry> similar) {}

    /** A request with its defaults filled in, and the entry that it corrects. */
    private record Wanted(
            Redaction clean, Layer layer, Partition partition, Optional<Boolean> pinned, Optional<StoredEntry> old) {
        // A correction may change no more than letter case, the layer or the scope.
        boolean isRepeatOf(StoredEntry same) {
            boolean seenEverywhereWanted = same.partition().isGlobal() || !partition.isGlobal();
            boolean identical = same.entry().text().equals(clean.text())
                    && same.layer() == layer
                    && same.partition().equals(partition);
            return seenEverywhereWanted && (identical || !corrects(same));
        }

        boolean corrects(StoredEntry other) {
            return old.equals(Optional.of(other));
        }
    }

    private final EntryWriter writer;
    private final EntryEditor editor;
    private final EntryLookup lookup;
    private final EntryRetriever retriever;
    private final Redactor redactor;
    private final Clock clock;

    public Remember(
            EntryWriter writer,
            EntryEditor editor,
            EntryLookup lookup,
            EntryRetriever retriever,
            Redactor redactor,
            Clock clock) {
        this.redactor = redactor;
        this.writer = writer;
        this.editor = editor;
        this.lookup = lookup;
        this.retriever = retriever;
        this.clock = clock;
    }

    public Outcome remember(Access access, String sessionId, Request request) throws IOException {
        access.requireWriter();
        Redaction clean = checked(request.text(), redactor);
        return writer.exclusively(() -> {
            Wanted wanted = resolve(access, request, clean);
            EntryRetriever.Matches known = known(access, wanted);
            Optional<StoredEntry> repeated =
                    known.same().stream().filter(wanted::isRepeatOf).findFirst();
            if (repeated.isPresent()) {
                return repeat(access, wanted, repeated.get());
            }
            List<StoredEntry> similar = known.similar().stream()
                    .filter(other -> !wanted.corrects(other))
                    .limit(MAX_SIMILAR)
                    .toList();
            String id = store(access, sessionId, wanted);
            return new Outcome(id, /* isNew= */ true, wanted.layer(), wanted.partition(), clean.count(), similar);
        });
    }

    /** Redacts a text, and refuses one that cannot be an entry. */
    public static Redaction checked(String text, Redactor redactor) {
        if (text.length() > Entry.MAX_LENGTH) {
            throw new ToolException(
                    "too_large",
                    "The text has " + text.length()
                            + " characters, and an entry's limit is 8000. Split it, or use memory_import for a document");
        }
        Redaction clean = redactor.redact(text);
        if (clean.leavesNothing()) {
            throw new ToolException(
                    "invalid_input",
                    clean.count() == 0
                            ? "The text is empty"
                            : "Nothing is stored, because all of the text is secret or private and was redacted");
        }
        return clean;
    }

    private Wanted resolve(Access access, Request request, Redaction clean) throws IOException {
        boolean corrects = request.supersedes() != null && !request.supersedes().isBlank();
        Optional<StoredEntry> old =
                corrects ? Optional.of(lookup.latest(access, requireNonNull(request.supersedes()))) : Optional.empty();
        Layer layer = request.layer() != null
                ? request.layer()
                : old.map(StoredEntry::layer).filter(Layer::isCurated).orElse(Layer.SEMANTIC);
        Partition partition = request.scope() != null
                ? access.partitionToWrite(request.scope())
                : old.map(StoredEntry::partition)
                        .filter(was -> access.mayWriteGlobal())
                        .orElse(layer.isCurated() ? access.usualPartition() : access.workspace());
        old.ifPresent(corrected -> requireSeenWherever(corrected.partition(), partition, access));
        if (layer == Layer.WORKING && partition.isGlobal()) {
            throw new ToolException("invalid_input", "Working memory belongs to a workspace; leave the scope out");
        }
        return new Wanted(clean, layer, partition, Optional.ofNullable(request.pinned()), old);
    }

    // A correction hides the old entry everywhere, so it must be seen wherever that was.
    private static void requireSeenWherever(Partition old, Partition correction, Access access) {
        if (correction.isGlobal() || old.equals(correction) || access.keys().contains(old.key())) {
            return;
        }
        throw new ToolException(
                "invalid_input",
                "That entry is seen outside this workspace, where its correction would not be. Leave supersedes out to note an exception here"
                        + (access.mayWriteGlobal() ? ", or leave the scope out to correct it there" : ""));
    }

    private EntryRetriever.Matches known(Access access, Wanted wanted) throws IOException {
        boolean curated = wanted.layer().isCurated();
        EntryFilter comparable = access.defaultScope()
                .and(curated ? EntryFilter.Flag.CURATED : EntryFilter.layer(wanted.layer()))
                .current();
        // One more, since the entry that is corrected is usually among them.
        return retriever.match(wanted.clean().text(), comparable, curated ? MAX_SIMILAR + 1 : 0);
    }

    private String store(Access access, String sessionId, Wanted wanted) throws IOException {
        boolean wasPinned =
                wanted.old().filter(old -> old.entry().has(Entry.PINNED)).isPresent();
        Entry entry = Entry.of(Ids.random(), clock.instant(), wanted.clean().text(), Origin.TOOL)
                .inSession(sessionId)
                .with(Entry.HARNESS, access.harness())
                .withPinned(wanted.pinned().orElse(wasPinned))
                .with(Entry.SUPERSEDES, wanted.old().map(StoredEntry::id).orElse(""));
        String key = wanted.partition().key();
        writer.append(
                wanted.partition(), access.keys().contains(key) ? access.name() : key, wanted.layer(), List.of(entry));
        return entry.id();
    }

    // What the repeat adds, a pin or a correction, goes onto the entry that is already there.
    private Outcome repeat(Access access, Wanted wanted, StoredEntry same) throws IOException {
        if (wanted.pinned().isPresent() || wanted.old().isPresent()) {
            Set<String> superseded = new LinkedHashSet<>(same.entry().ids(Entry.SUPERSEDES));
            wanted.old()
                    .map(StoredEntry::id)
                    .filter(id -> !id.equals(same.id()))
                    .ifPresent(superseded::add);
            editor.change(
                    access,
                    same.id(),
                    entry -> entry.with(Entry.SUPERSEDES, String.join(",", superseded))
                            .withPinned(wanted.pinned().orElse(entry.has(Entry.PINNED))));
        }
        return new Outcome(
                same.id(),
                /* isNew= */ false,
                same.layer(),
                same.partition(),
                wanted.clean().count(),
                List.of());
    }
}
